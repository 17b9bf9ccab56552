import type { Finding, Place } from '@shared/contract/review'
import { sameQuote } from '@shared/prose/quotes'
import { sentencesOf } from '@shared/prose/sentences'
import { newId } from '../../store/ids'
import { jsonOrNull, type Session, type Tx } from '../../store/store'
import { move, type CandidateRow } from '../../story/candidates/candidates'
import { textsSplitOff } from '../../story/candidates/reviewed'
import { dismissalsIn, ruledBy } from './dismissals'
import { firstFew } from './local/spots'

declare module '../../store/json-columns' {
  interface JsonColumns {
    places: Place[]
  }
}

export type NewFinding = Omit<Finding, 'id' | 'state' | 'review'>

export const findingsOf = ({ db }: Session, candidateId: string) =>
  db.selectFrom('findings').selectAll().where('candidateId', '=', candidateId).orderBy('id').execute()

type StoredFinding = Awaited<ReturnType<typeof findingsOf>>[number]

export const reviewsOf = ({ db }: Session, candidateId: string) =>
  db.selectFrom('reviews').selectAll().where('candidateId', '=', candidateId).execute()

/** All the places of one kind as one finding, or none if there are none. */
export function noteOf(kind: string, message: string, found: readonly Place[], blocking = false): NewFinding[] {
  const distinct = [...new Map(found.map((place) => [`${place.about}\n${place.quote}`, place])).values()]
  const places = firstFew(distinct, ({ about }) => about)
  const [first] = places
  return first ? [{ kind, message, blocking, places, quote: first.quote, fix: first.fix, against: first.against }] : []
}

/** What a finding about the whole chapter quotes. */
export const closingWords = (text: string): string => sentencesOf(text.slice(-200)).at(-1) ?? text.trim()

export const holds = ({ quote, fix }: Pick<Place, 'quote' | 'fix'>, text: string): boolean =>
  text.includes(quote) && !(fix && fix !== quote && fix.includes(quote) && text.includes(fix))

/** Whether the text still has what the finding objects to. A fix may hold its own quote, as when it adds a clause. */
export function stillStands(finding: Pick<Finding, 'quote' | 'fix' | 'places'>, text: string): boolean {
  const open = finding.places.filter(({ dismissed }) => !dismissed)
  return (open.length > 0 ? open : [finding]).some((place) => holds(place, text))
}

/**
 * The findings of these candidates, as they stand in a chapter that now has `text`. One whose quote an edit has taken
 * out is fixed. One whose quote is in another chapter is that chapter's.
 */
export async function findingsIn(
  session: Session,
  chapterId: string,
  candidates: readonly CandidateRow[],
  text: string,
) {
  const found: StoredFinding[] = []
  for (const candidate of candidates) {
    const findings = await findingsOf(session, candidate.id)
    const standing = findings.filter((finding) => stillStands(finding, text))
    if (candidate.chapterId !== chapterId) {
      const dismissals = await dismissalsIn(session, [chapterId])
      found.push(...standing.flatMap((finding) => (finding.review === 'local' ? [] : ruledBy(dismissals, finding))))
      continue
    }
    const elsewhere = standing.length < findings.length ? await textsSplitOff(session, candidate) : []
    for (const finding of findings) {
      if (standing.includes(finding)) found.push(finding)
      else if (!elsewhere.some((other) => stillStands(finding, other)))
        found.push(finding.state === 'open' ? { ...finding, state: 'fixed' } : finding)
    }
  }
  const isFirst = (finding: StoredFinding, at: number) =>
    !found
      .slice(0, at)
      .some(
        ({ candidateId, review, quote }) =>
          candidateId !== finding.candidateId && review === finding.review && quote === finding.quote,
      )
  return found.filter(isFirst)
}

/** Replaces one review's findings on a candidate. What the author has dismissed in this chapter stays dismissed. */
export async function putFindings(
  tx: Tx,
  { id: candidateId, workId, chapterId }: CandidateRow,
  review: Finding['review'],
  findings: readonly NewFinding[],
): Promise<void> {
  const dismissals = await dismissalsIn(tx, [chapterId])
  const earlier = await tx.db
    .deleteFrom('findings')
    .where((eb) => eb.and({ candidateId, review }))
    .returning(['id', 'kind', 'quote'])
    .execute()
  /** A finding that is made again keeps its id. */
  function idOf(kind: string, quote: string): string {
    const at = earlier.findIndex((each) => each.kind === kind && each.quote === quote)
    return (at < 0 ? undefined : earlier.splice(at, 1)[0]?.id) ?? newId('finding')
  }

  const rows = findings.map((finding) => {
    const { kind, blocking, quote, message, fix, against, places, state, reason } = ruledBy(dismissals, {
      ...finding,
      review,
    })
    const json = { against: jsonOrNull(against), places: JSON.stringify(places) }
    return {
      id: idOf(kind, quote),
      workId,
      candidateId,
      review,
      kind,
      blocking,
      quote,
      message,
      fix,
      state,
      reason,
      callId: finding.callId,
      ...json,
    }
  })
  if (rows.length > 0) await tx.db.insertInto('findings').values(rows).execute()
  tx.changed('review', chapterId)
}

export async function openBlockers(session: Session, candidateId: string) {
  return (await findingsOf(session, candidateId)).filter(({ blocking, state }) => blocking && state === 'open')
}

/** A review's new findings, after those of its blocking ones that are still open, and without repeats of them. */
export async function withOpenBlockers(
  session: Session,
  candidateId: string,
  review: Finding['review'],
  findings: readonly NewFinding[],
): Promise<NewFinding[]> {
  const open = (await openBlockers(session, candidateId)).filter((blocker) => blocker.review === review)
  return [...open, ...findings.filter(({ quote }) => !open.some((blocker) => sameQuote(blocker.quote, quote)))]
}

/** Makes a checked candidate `rejected` while a blocking finding is open, and `passed` when none is. */
export async function settle(tx: Tx, candidate: CandidateRow): Promise<CandidateRow> {
  const verdict = (await openBlockers(tx, candidate.id)).length > 0 ? 'rejected' : 'passed'
  return candidate.state === verdict ? candidate : move(tx, candidate, verdict)
}
