import { findingSources, type Finding, type Place } from '@shared/contract/review'
import { groupBy } from '@shared/group-by'
import { isBlocker } from '@shared/health'
import { asCorrected } from '@shared/prose/proofreading'
import { newId } from '../../../store/ids'
import { inBatches, jsonOrNull, type Session, type Tx } from '../../../store/store'
import { move, type CandidateRow } from '../../../story/candidates/candidates'
import type { ChapterRef } from '../../../story/manuscript/texts'
import { localWeightOf } from '../local/checks'
import { reviewers } from '../reviewers'
import { dismissalsIn, withDismissals, type Dismissal } from './dismissals'
import type { NewFinding } from './new-finding'

// The table of findings. A row is in the text of a candidate, which a check read, or in that of a chapter, which a
// scan read; nothing else tells the two apart.

declare module '../../../store/json-columns' {
  interface JsonColumns {
    places: Place[]
  }
}

/** A candidate's text, or with no `candidateId` the chapter's own. */
export interface Subject extends ChapterRef {
  candidateId?: string
}

export const subjectOf = ({ workId, chapterId, id }: CandidateRow): Subject => ({ workId, chapterId, candidateId: id })

/** Replaces what one review found in these texts: candidates, or else chapters. A finding that is made again keeps its id. */
export async function replaceFindings(
  tx: Tx,
  workId: string,
  review: Finding['review'],
  owner: 'candidateId' | 'chapterId',
  found: ReadonlyMap<string, readonly NewFinding[]>,
): Promise<void> {
  const earlier = await tx.db
    .deleteFrom('findings')
    .where((eb) => eb.and({ workId, review }).and(owner, 'in', [...found.keys()]))
    .returning(['id', 'kind', 'quote', `${owner} as ownerId`])
    .execute()
  const ids = groupBy(earlier, ({ ownerId, kind, quote }) => [ownerId, kind, quote].join('\n'))
  const rows = [...found].flatMap(([ownerId, findings]) =>
    findings.map(({ kind, blocking, quote, message, fix, against, places, callId, remedy }) => ({
      id: ids.get([ownerId, kind, quote].join('\n'))?.shift()?.id ?? newId('finding'),
      ...{ workId, review, [owner]: ownerId, kind, blocking, quote, message, fix, callId, remedy },
      ...{ against: jsonOrNull(against), places: JSON.stringify(places) },
    })),
  )
  for (const batch of inBatches(rows)) await tx.db.insertInto('findings').values(batch).execute()
}

export const putFindings = (
  tx: Tx,
  { workId, chapterId, candidateId }: Subject,
  review: Finding['review'],
  findings: readonly NewFinding[],
): Promise<void> =>
  replaceFindings(
    tx,
    workId,
    review,
    candidateId ? 'candidateId' : 'chapterId',
    new Map([[candidateId ?? chapterId, findings]]),
  )

/** The rows, oldest first, less those of a reviewer that Fubi no longer has. */
export const findingRows = ({ db }: Session) =>
  db
    .selectFrom('findings')
    .selectAll()
    .where('review', 'in', findingSources)
    .$narrowType<{ review: Finding['review'] }>()
    .orderBy('id')

/** A row, or a local finding of this moment, which has none. */
type Identified = NewFinding & Pick<Finding, 'id' | 'review'> & { fixed?: boolean }

/** Adds what no row stores: a finding's state, the reason for its dismissal, and its weight in the health score. */
export function withState<Given extends Identified>(dismissals: readonly Dismissal[], finding: Given) {
  const { review, kind, fixed } = finding
  const ruled = withDismissals(dismissals, finding)
  const weight = review === 'local' ? localWeightOf(kind) : reviewers[review].weight
  return { ...ruled, weight, state: fixed ? ('fixed' as const) : ruled.state }
}
export type RuledFinding = ReturnType<typeof withState<Identified>>

/** What the checks of these candidates found, under the dismissals of the chapter that they belong to. */
export async function findingsOf(session: Session, chapterId: string, ...candidateIds: string[]) {
  const rows = await findingRows(session)
    .where((eb) => eb('candidateId', '=', eb.fn.any(eb.val(candidateIds))))
    .execute()
  const dismissals = rows.length > 0 ? await dismissalsIn(session, [chapterId]) : []
  return rows.map((row) => withState(dismissals, row))
}

/** A fix may hold its own quote, as when it adds a clause. Then the fault is gone once the text has the fix. */
const isIn = (text: string, { quote, fix }: Pick<Place, 'quote' | 'fix'>): boolean =>
  text.includes(quote) && !(fix && fix !== quote && fix.includes(quote) && text.includes(fix))

/** Finds a finding again in a text that may have changed. Returns it with the places that are left, or null. */
export function findAgain<Given extends NewFinding>(text: string, finding: Given): Given | null {
  if (finding.places.length === 0) return isIn(text, finding) ? finding : null
  const places = finding.places.filter((place) => isIn(text, place))
  return places.length > 0 ? { ...finding, places } : null
}

/** Putting these right changes how a sentence is spelt, and nothing of what it says. */
const spellingKinds = new Set(['typo', 'idiom', 'misspelt'])

/**
 * Like `findAgain`, but an open finding outlives the corrections of spelling that `siblings` offer in its quote. It then
 * has the corrected wording, in its fix too.
 */
export function findCorrected<Given extends NewFinding & Pick<Finding, 'review'>>(
  text: string,
  finding: Given,
  siblings: readonly NewFinding[],
  dismissals: readonly Dismissal[],
): Given | null {
  const whole = findAgain(text, finding)
  if (whole || finding.review === 'local' || withDismissals(dismissals, finding).state !== 'open') return whole
  const offered = siblings
    .filter(({ kind }) => spellingKinds.has(kind))
    .flatMap((each): Pick<Place, 'quote' | 'fix'>[] => (each.places.length > 0 ? each.places : [each]))
  const corrected = <Passage extends Pick<Place, 'quote' | 'fix'>>(passage: Passage): Passage => ({
    ...passage,
    ...asCorrected(text, passage, offered),
  })
  return findAgain(text, { ...corrected(finding), places: finding.places.map(corrected) })
}

export async function openBlockers(session: Session, { id, chapterId }: CandidateRow): Promise<RuledFinding[]> {
  return (await findingsOf(session, chapterId, id)).filter(isBlocker)
}

/** Makes a checked candidate `rejected` while a blocking finding is open, and `passed` when none is. */
export async function passOrReject(
  tx: Tx,
  candidate: CandidateRow,
  findings?: readonly RuledFinding[],
): Promise<CandidateRow> {
  const verdict = (findings ?? (await openBlockers(tx, candidate))).some(isBlocker) ? 'rejected' : 'passed'
  return candidate.state === verdict ? candidate : move(tx, candidate, verdict)
}
