import type { Finding, Place } from '@shared/contract/review'
import { sameQuote } from '@shared/prose/quotes'
import { newId } from '../../../store/ids'
import type { Session, Tx } from '../../../store/store'
import type { ChapterRef } from '../../../story/manuscript/texts'

// A dismissal belongs to the chapter and names words, not a finding. So it holds for every draft, check and scan of
// the chapter, and a finding's row never says whether it is dismissed: `withDismissals` does.

type Dismissible = Pick<Finding, 'review' | 'kind' | 'quote' | 'fix' | 'against' | 'places'>

export const dismissalsIn = ({ db }: Session, chapterIds: readonly string[]) =>
  db
    .selectFrom('dismissals')
    .selectAll()
    .where((eb) => eb('chapterId', '=', eb.fn.any(eb.val(chapterIds))))
    .orderBy('id')
    .execute()

export type Dismissal = Awaited<ReturnType<typeof dismissalsIn>>[number]

/** What one dismissal is about: a name or a word if `about` is set, and else the quote. */
type Target = Pick<Dismissal, 'review' | 'kind' | 'about' | 'quote'>

/** A model files one objection under different kinds, so its findings are known by their quotes alone. */
const targetsOf = ({ review, kind, quote, places }: Dismissible): Target[] =>
  places.length > 0
    ? places.map(({ about, quote }) => ({ review, kind, about, quote }))
    : [{ review, kind: '', about: '', quote }]

/** A rename rewords a dismissal, which then covers both its present words and its first ones. */
function covers(dismissal: Dismissal, { review, kind, about, quote }: Target): boolean {
  if (dismissal.review !== review || dismissal.kind !== kind) return false
  if (dismissal.about !== '') return about === dismissal.about || about === dismissal.firstWords
  return about === '' && (sameQuote(dismissal.quote, quote) || sameQuote(dismissal.firstWords, quote))
}

/**
 * Gives a finding its state, and the author's reason if it is dismissed. One with places is dismissed once all of them
 * are, and until then has the quote, fix and other side of its first open place.
 */
export function withDismissals<Given extends Dismissible>(dismissals: readonly Dismissal[], finding: Given) {
  const rulings = targetsOf(finding).map((target) => dismissals.find((each) => covers(each, target)))
  const places = finding.places.map((place, at): Place => ({ ...place, dismissed: rulings[at] !== undefined }))
  const { quote, fix, against } = places.find(({ dismissed }) => !dismissed) ?? places[0] ?? finding
  const state: Finding['state'] = rulings.includes(undefined) ? 'open' : 'dismissed'
  const reason = (state === 'dismissed' && rulings[0]?.reason) || null
  return { ...finding, quote, fix, against, places, state, reason }
}

/** Dismisses these findings, with all their places, in a chapter. What is dismissed already keeps its reason. */
export async function dismiss(
  tx: Tx,
  { workId, chapterId }: ChapterRef,
  findings: readonly Dismissible[],
  reason: string,
): Promise<void> {
  const earlier = await dismissalsIn(tx, [chapterId])
  const rows = findings
    .flatMap(targetsOf)
    .filter((target) => !earlier.some((each) => covers(each, target)))
    .map((target) => ({
      ...{ id: newId('dismissal'), workId, chapterId, reason, ...target },
      firstWords: target.about || target.quote,
    }))
  if (rows.length > 0) await tx.db.insertInto('dismissals').values(rows).execute()
}

/** Takes back the dismissals that cover a finding. Returns their reasons that no other in the chapter still gives. */
export async function reopen(tx: Tx, chapterId: string, finding: Dismissible): Promise<string[]> {
  const all = await dismissalsIn(tx, [chapterId])
  const gone = all.filter((each) => targetsOf(finding).some((target) => covers(each, target)))
  const ids = gone.map(({ id }) => id)
  if (ids.length > 0) await tx.db.deleteFrom('dismissals').where('id', 'in', ids).execute()
  const stillGiven = new Set(all.filter((each) => !gone.includes(each)).map(({ reason }) => reason))
  return gone.map(({ reason }) => reason).filter((reason) => !stillGiven.has(reason))
}
