import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import { clip, clipStart } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { digestsOf } from '../../story/bible/digests'
import type { OrderedChapter } from '../../story/manuscript/order'
import { plainTextsOf } from '../../story/manuscript/texts'
import { piece, type Piece } from './piece'
import { wording } from './wording'

const digestCount = 10
/** Of the chapters before the previous one, this many are excerpted where they lack a digest. */
const excerptCount = 3
const excerptEdge = { zh: 120, en: 400 }

/** The whole previous chapter, and what the ones before it established. `earlier` and `recap` run latest first. */
export async function recapOf(
  session: Session,
  work: Work,
  earlier: readonly OrderedChapter[],
): Promise<{ previous: Piece | undefined; recap: Piece[] }> {
  const recent = earlier.slice(0, digestCount)
  const ids = recent.map(({ id }) => id)
  const digests = await digestsOf(session, ids)
  const excerpted = ids.slice(1, 1 + excerptCount).filter((id) => !digests.has(id))
  const texts = await plainTextsOf(session, [...ids.slice(0, 1), ...excerpted])
  const words = wording[work.language]
  const edge = excerptEdge[work.language]

  const recap = recent.flatMap((chapter) => {
    const label = chapterHeading(work, chapter)
    const digest = digests.get(chapter.id)
    if (digest) return piece({ kind: 'digest', label, text: `${label}\n${digest}`, reason: 'recent' })
    if (!excerpted.includes(chapter.id)) return []
    const text = texts.get(chapter.id) ?? ''
    const excerpt = text.length <= 2 * edge ? text : `${clip(text, edge)}\n${clipStart(text, edge)}`
    return piece({
      kind: 'excerpt',
      label,
      text: `${label}${words.aside(words.excerpt)}\n${excerpt}`,
      reason: 'no_digest',
    })
  })

  const [last] = recent
  const label = last ? chapterHeading(work, last) : ''
  const previous =
    last && piece({ kind: 'previous', label, text: `${label}\n${texts.get(last.id) ?? ''}`, reason: 'always' })
  return { previous, recap }
}
