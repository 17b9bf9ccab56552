import { quoted, type Exchange } from '@shared/contract/talk'
import { locateEvidence } from '@shared/prose/quotes'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory, type ChapterRef } from '../../story/manuscript/texts'
import { passagesBefore } from '../../story/passages/passages'

/** How many passages that share a quote's words are read for it. */
const searched = 4

/** Looks each of a reply's quotes up: in the draft under discussion, in its chapter, and in those before. */
export async function citationsIn(
  session: Session,
  { workId, chapterId }: ChapterRef,
  reply: string,
  draft: string,
): Promise<Exchange['citations']> {
  const { position } = (await orderOf(session, workId)).get(chapterId)
  const textOf = async (id: string) => (await textsInMemory(session, workId, [id])).get(id) ?? ''
  const wordsIn = (text: string, quote: string) => locateEvidence([{ id: '', text }], quote)?.text

  async function cite(quote: string) {
    const here = wordsIn(draft, quote) ?? wordsIn(await textOf(chapterId), quote)
    if (here) return { quote: here, position }
    for (const { chapter } of await passagesBefore(session, workId, position, quote, searched)) {
      const words = wordsIn(await textOf(chapter.id), quote)
      if (words) return { quote: words, position: chapter.position }
    }
    return { quote, position: null }
  }
  return Promise.all(Array.from(reply.matchAll(quoted), ([, quote = '']) => cite(quote)))
}
