import { isUnfinished } from '@shared/contract/chapters'
import type { Finding } from '@shared/contract/review'
import { found } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { tidyText } from '@shared/prose/document'
import type { Session } from '../../../store/store'
import { candidateOf, type CandidateRow } from '../../../story/candidates/candidates'
import { reviewedCandidate, reviewedCandidates, textsSplitOff } from '../../../story/candidates/reviewed'
import { orderOf, type ChapterOrder } from '../../../story/manuscript/order'
import { textsInMemory } from '../../../story/manuscript/texts'
import { localFindings } from '../local/checks'
import { dismissalsIn } from './dismissals'
import { findAgain, findCorrected, findingRows, withState, type RuledFinding, type Subject } from './findings'

// Which findings a chapter shows now, after whatever edits, splits and merges have come since they were made.

/** The first chapter after `position` that is still to be finished, which may lie one past the book's end. */
const firstUnfinished = ({ chapters }: ChapterOrder, position: number): number =>
  chapters.slice(position).find(isUnfinished)?.position ?? chapters.length + 1

/** A finding as the contract gives it. In a chapter that is published now, it has no fix but may be mended later. */
export function presentFinding(order: ChapterOrder, chapterId: string, finding: RuledFinding): Finding {
  const { id, review, kind, blocking, weight, message, quote, fix, against, places, callId, state } = finding
  const shown = { id, review, kind, blocking, weight, message, quote, fix, against, places, callId, state, later: null }
  const chapter = order.has(chapterId) ? order.get(chapterId) : undefined
  if (chapter?.status !== 'published') return shown
  const later =
    weight === 'doubt' ? { remedy: finding.remedy ?? null, position: firstUnfinished(order, chapter.position) } : null
  return { ...shown, fix: null, places: places.map((place) => ({ ...place, fix: null })), later }
}

/**
 * What the checks of these candidates found, in a chapter that now has `text`. An open finding whose quote an edit has
 * taken out is `fixed`, unless that only corrected its spelling, and one whose quote a split has moved to another chapter
 * is left out. A candidate of another chapter gives only what its models found in this text. Where two candidates have
 * one finding, the first's counts.
 */
export async function checkFindings(
  session: Session,
  chapterId: string,
  candidates: readonly CandidateRow[],
  text: string,
): Promise<RuledFinding[]> {
  const dismissals = await dismissalsIn(session, [chapterId])
  const all: RuledFinding[] = []
  for (const candidate of candidates) {
    const rows = await findingRows(session).where('candidateId', '=', candidate.id).execute()
    const isOwn = candidate.chapterId === chapterId
    const anyGone = isOwn && rows.some((row) => !findAgain(text, row))
    const splitOff = anyGone ? await textsSplitOff(session, candidate) : []
    const findings = rows.flatMap((row): RuledFinding | [] => {
      const here = findCorrected(text, row, rows, dismissals)
      if (!isOwn) return here && row.review !== 'local' ? withState(dismissals, { ...here, fixed: false }) : []
      if (here) return withState(dismissals, here)
      if (splitOff.some((other) => findAgain(other, row))) return []
      const gone = withState(dismissals, row)
      return gone.state === 'open' ? { ...gone, state: 'fixed' } : gone
    })
    all.push(
      ...findings.filter((one) => !all.some(({ review, quote }) => review === one.review && quote === one.quote)),
    )
  }
  return all
}

/** What the scans found, in the book or in one chapter, as far as the text still has it. */
export async function scanFindings(
  session: Session,
  workId: string,
  onlyChapterId?: string,
): Promise<(RuledFinding & { chapterId: string })[]> {
  const order = await orderOf(session, workId)
  const rows = await findingRows(session)
    .where((eb) => eb.and({ workId, chapterId: onlyChapterId }))
    .where('chapterId', 'is not', null)
    .$narrowType<{ chapterId: string }>()
    .execute()
  const inBook = rows.filter(({ chapterId }) => order.has(chapterId))
  const chapterIds = [...new Set(inBook.map(({ chapterId }) => chapterId))]
  const texts = await textsInMemory(session, workId, chapterIds)
  const dismissals = groupBy(await dismissalsIn(session, chapterIds), ({ chapterId }) => chapterId)
  const byChapter = groupBy(inBook, ({ chapterId }) => chapterId)
  return inBook.flatMap((row) => {
    const ruled = dismissals.get(row.chapterId) ?? []
    const here = findCorrected(texts.get(row.chapterId) ?? '', row, byChapter.get(row.chapterId) ?? [], ruled)
    return here ? withState(ruled, here) : []
  })
}

/** A subject's text as it is now. A draft that is unfinished has none to judge. */
export async function textOfSubject(session: Session, { candidateId, workId, chapterId }: Subject): Promise<string> {
  const { id } = (await orderOf(session, workId)).get(chapterId)
  if (!candidateId) return (await textsInMemory(session, workId, [id])).get(id) ?? ''
  const { state, text } = await candidateOf(session, { workId, chapterId, candidateId })
  return state === 'streaming' || state === 'incomplete' ? '' : tidyText(text)
}

/** What stands beside the last check's findings: the local ones of this moment, and those of a scan's models. */
export async function liveFindings(session: Session, subject: Subject): Promise<Finding[]> {
  const { workId, chapterId, candidateId } = subject
  const readId = candidateId ?? (await reviewedCandidate(session, subject))?.id
  const local = await localFindings(session, subject, await textOfSubject(session, subject), readId)
  const dismissals = await dismissalsIn(session, [chapterId])
  const scanned = candidateId ? [] : await scanFindings(session, workId, chapterId)
  const order = await orderOf(session, workId)
  return [
    ...local.map((each) => withState(dismissals, { ...each, id: `local-${each.kind}`, review: 'local' as const })),
    // An accept is not held up by what a scan found.
    ...scanned.flatMap((each) => (each.review === 'local' ? [] : { ...each, blocking: false })),
  ].map((finding) => presentFinding(order, chapterId, finding))
}

/** Any finding that a chapter or one of its drafts shows. Throws `not_found` for another chapter's. */
export async function findingById(session: Session, subject: Subject, findingId: string): Promise<Finding> {
  const { workId, chapterId } = subject
  const row = await findingRows(session)
    .where((eb) => eb.and({ workId, id: findingId }))
    .executeTakeFirst()
  if (!row) {
    const live = await liveFindings(session, subject)
    return found(
      live.find(({ id }) => id === findingId),
      'finding',
    )
  }
  const ofChapter = await session.db.selectFrom('candidates').select('id').where('chapterId', '=', chapterId).execute()
  const candidates = [...ofChapter, ...(await reviewedCandidates(session, subject))]
  found(row.chapterId === chapterId || candidates.find(({ id }) => id === row.candidateId), 'finding')
  const { candidateId, chapterId: scannedId } = row
  const siblings = await findingRows(session)
    .where((eb) => (candidateId ? eb('candidateId', '=', candidateId) : eb('chapterId', '=', scannedId)))
    .execute()
  const dismissals = await dismissalsIn(session, [chapterId])
  const here = findCorrected(await textOfSubject(session, subject), row, siblings, dismissals)
  const finding = withState(dismissals, here ?? row)
  return presentFinding(await orderOf(session, workId), chapterId, finding)
}
