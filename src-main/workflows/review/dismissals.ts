import type { Finding, Place } from '@shared/contract/review'
import { sameQuote } from '@shared/prose/quotes'
import { newId } from '../../store/ids'
import type { Session, Tx } from '../../store/store'
import type { ChapterRef } from '../../story/manuscript/texts'

// A dismissal belongs to the chapter, not to a draft, so that it holds for every later check and scan of it.

type Ruled = Pick<Finding, 'review' | 'kind' | 'quote' | 'fix' | 'against' | 'places'>

export const dismissalsIn = ({ db }: Session, chapterIds: readonly string[]) =>
  db
    .selectFrom('dismissals')
    .selectAll()
    .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val(chapterIds))))
    .execute()

export type Dismissal = Awaited<ReturnType<typeof dismissalsIn>>[number]
type Mark = Pick<Dismissal, 'review' | 'kind' | 'about' | 'quote'>

/** A model files one objection under different kinds, so its findings are known by their quotes alone. */
const marksOf = ({ review, kind, quote, places }: Ruled): Mark[] =>
  places.length > 0
    ? places.map(({ about, quote }) => ({ review, kind, about, quote }))
    : [{ review, kind: '', about: '', quote }]

/** A place that is about a name or a word is the same wherever in the chapter that stands. */
const sameMark = (a: Mark, b: Mark): boolean =>
  a.review === b.review && a.kind === b.kind && a.about === b.about && (a.about !== '' || sameQuote(a.quote, b.quote))

/** The finding as these dismissals leave it. A note stands at its first place that is still open. */
export function ruledBy<Given extends Ruled>(dismissals: readonly Dismissal[], finding: Given) {
  const rulings = marksOf(finding).map((mark) => dismissals.find((each) => sameMark(each, mark)))
  const places = finding.places.map((place, at): Place => ({ ...place, dismissed: rulings[at] !== undefined }))
  const { quote, fix, against } = places.find(({ dismissed }) => !dismissed) ?? finding
  const state = rulings.includes(undefined) ? ('open' as const) : ('dismissed' as const)
  return {
    ...finding,
    quote,
    fix,
    against,
    places,
    state,
    reason: (state === 'dismissed' && rulings[0]?.reason) || null,
  }
}

/** Dismisses these findings in a chapter, or with a null reason takes that back. */
export async function setDismissed(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  findings: readonly Ruled[],
  reason: string | null,
): Promise<void> {
  const marks = findings.flatMap(marksOf)
  const earlier = await dismissalsIn(tx, [chapterId])
  if (reason === null) {
    const ids = earlier.filter((each) => marks.some((mark) => sameMark(each, mark))).map(({ id }) => id)
    if (ids.length > 0) await tx.db.deleteFrom('dismissals').where('id', 'in', ids).execute()
  } else {
    const rows = marks
      .filter((mark) => !earlier.some((each) => sameMark(each, mark)))
      .map((mark) => ({ id: newId('dismissal'), workId, chapterId, reason, ...mark }))
    if (rows.length > 0) await tx.db.insertInto('dismissals').values(rows).execute()
  }

  const dismissals = await dismissalsIn(tx, [chapterId])
  const stored = await tx.db
    .selectFrom('findings as f')
    .innerJoin('candidates as c', 'c.id', 'f.candidateId')
    .selectAll('f')
    .where('c.chapterId', '=', chapterId)
    .where('f.state', '<>', 'fixed')
    .execute()
  for (const row of stored) {
    const { state, reason, places } = ruledBy(dismissals, row)
    if (state === row.state && places.every(({ dismissed }, at) => dismissed === row.places[at]?.dismissed)) continue
    await tx.db
      .updateTable('findings')
      .set({ state, reason, places: JSON.stringify(places) })
      .where('id', '=', row.id)
      .execute()
  }
  tx.changed('review', chapterId)
}
