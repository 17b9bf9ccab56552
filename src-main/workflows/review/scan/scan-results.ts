import type { Args, Output } from '@shared/contract'
import type { ScanFinding } from '@shared/contract/scan'
import { found, misuse } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { doubtsStory } from '@shared/health'
import { chapterHeading } from '@shared/prose/headings'
import type { Session, Tx } from '../../../store/store'
import { appendChapters } from '../../../story/manuscript/chapters'
import { orderOf, type ChapterOrder } from '../../../story/manuscript/order'
import type { ChapterRef } from '../../../story/manuscript/texts'
import { workOf } from '../../../story/manuscript/works'
import { addNote } from '../../../story/outline/plans'
import { scansOf, standingScanFindings, type StandingFinding } from './scan-store'

/** The first chapter after `position` that is still to be finished, which may lie one past the book's end. */
const firstUnfinished = ({ chapters }: ChapterOrder, position: number): number =>
  chapters.slice(position).find(({ status }) => status === 'planned' || status === 'writing')?.position ??
  chapters.length + 1

/** Whether a chapter is published is judged now, since it may have been since the scan. */
function present(order: ChapterOrder, { remedy, ...finding }: StandingFinding): ScanFinding {
  const { position, status } = order.get(finding.chapterId)
  if (status !== 'published') return { ...finding, position, published: false, later: null }
  const later = doubtsStory(finding) ? { remedy, position: firstUnfinished(order, position) } : null
  const places = finding.places.map((place) => ({ ...place, fix: null }))
  return { ...finding, fix: null, places, position, published: true, later }
}

const gravity = (finding: StandingFinding): number => (finding.blocking ? 2 : Number(doubtsStory(finding)))

const kindOf = ({ review, kind }: StandingFinding): string => `${review}.${kind}`

export async function scanResults(
  session: Session,
  { workId, kind, limit }: Args<'scan.results'>,
): Promise<Output<'scan.results'>> {
  const order = await orderOf(session, workId)
  const open = (await standingScanFindings(session, workId)).filter(({ state }) => state === 'open')
  const byKind = groupBy(open, kindOf)
  const findings = (kind ? (byKind.get(kind) ?? []) : open)
    .sort((a, b) => gravity(b) - gravity(a) || order.positionOf(a.chapterId) - order.positionOf(b.chapterId))
    .slice(0, limit)
    .map((finding) => present(order, finding))
  const scanned = new Set([...(await scansOf(session, workId)).keys()].filter((id) => order.has(id)))
  const counts = Object.fromEntries(Array.from(byKind, ([key, { length }]) => [key, length]))
  return { scanned: scanned.size, counts, findings }
}

const noteWords = {
  zh: (heading: string, quote: string, other: string) =>
    `已发布的“${heading}”里写了「${quote}」${other && `，与「${other}」不合`}。在本章把它圆过来。`,
  en: (heading: string, quote: string, other: string) =>
    `The published “${heading}” says “${quote}”${other && `, against “${other}”`}. Account for it in this chapter. `,
}

export async function mendLater(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  findingId: string,
): Promise<{ position: number }> {
  const [work, order] = [await workOf(tx, workId), await orderOf(tx, workId)]
  const standing = await standingScanFindings(tx, workId, chapterId)
  const { later, quote, against } = present(
    order,
    found(
      standing.find(({ id }) => id === findingId),
      'finding',
    ),
  )
  if (!later) throw misuse('Only a fault in the story of a published chapter is mended later.')
  const target = order.at(later.position)?.id ?? (await appendChapters(tx, workId, [{ kind: 'regular', title: '' }]))[0]
  const note = noteWords[work.language](chapterHeading(work, order.get(chapterId)), quote, against?.quote ?? '')
  await addNote(tx, { workId, chapterId: found(target, 'chapter') }, (note + (later.remedy ?? '')).trim())
  return { position: later.position }
}
