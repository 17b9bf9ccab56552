import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import { sentencesOf } from '@shared/prose/sentences'
import { estimateTokens } from '@shared/prose/text'
import type { Material } from '../../agents/agent'
import { parser } from '../../agents/declared/catch-up'
import { structuredQuestion } from '../../agents/questions'
import type { Session } from '../../store/store'
import type { OrderedChapter } from '../../story/manuscript/order'

/** A model that is given more than this at once passes over much of it. */
export const usualPartTokens = 12_000

function piecesOf(paragraph: string, tokens: number): string[] {
  if (estimateTokens(paragraph) <= tokens) return [paragraph]
  const run = new RegExp(`[^]{1,${tokens}}`, 'gu')
  return sentencesOf(paragraph).flatMap((sentence) => sentence.match(run) ?? [])
}

/** A chapter's whole text, in as few parts of about equal size as fit. They end with paragraphs where they can. */
export function partsOf(plain: string, tokens: number): string[] {
  if (plain.length <= tokens || estimateTokens(plain) <= tokens) return [plain]
  const pieces = plain.split('\n').flatMap((paragraph) => piecesOf(paragraph, tokens))
  const sizes = pieces.map((piece) => estimateTokens(piece) + 1)
  const total = sizes.reduce((sum, size) => sum + size, 0)
  const aim = total / Math.ceil(total / tokens)

  const parts: string[][] = []
  let filled = Infinity
  pieces.forEach((piece, at) => {
    const size = sizes[at] ?? 0
    if (filled >= aim || filled + size > tokens) [filled] = [0, parts.push([])]
    parts.at(-1)?.push(piece)
    filled += size
  })
  return parts.map((part) => part.join('\n'))
}

const textTitle = { zh: '正文', en: 'Text' }

export async function parseQuestion(
  session: Session,
  work: Work,
  chapter: Pick<OrderedChapter, 'number' | 'title'>,
  text: string,
  background: readonly Material[],
) {
  const { language } = work
  const materials = [...background, { scope: 'text' as const, title: textTitle[language], text }]
  const input = { heading: chapterHeading(work, chapter) }
  return structuredQuestion(session, work.id, parser, { language, materials, input })
}
