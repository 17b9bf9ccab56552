import { sql } from 'kysely'
import type { TracedPassage } from '@shared/contract/ledger'
import { writingRuns } from '../../ledger/spending'
import type { Session } from '../../store/store'
import type { CandidateRow } from '../../story/candidates/candidates'
import { partsOf } from '../../story/candidates/parts'

type Draft = Pick<CandidateRow, 'id' | 'chapterId' | 'text' | 'steering'>

/** In characters to each side. Less and less of a passage is looked for, since it may have been edited. */
const reaches = [80, 24, 8, 3, 0]

/** Where a passage's character stands in `text`. */
function offsetIn(text: string, { text: passage, at }: TracedPassage): number | undefined {
  for (const reach of reaches) {
    for (const [before, after] of [
      [reach, reach],
      [0, reach],
      [reach, 0],
    ] as const) {
      const from = Math.max(0, at - before)
      const found = text.indexOf(passage.slice(from, at + after + 1))
      if (found >= 0) return found + at - from
    }
  }
  return undefined
}

/** A draft from before drafts noted what they had from others has its words from the first draft that holds them. */
async function firstToHold({ db }: Session, draft: Draft, offset: number): Promise<[Draft, number]> {
  const { kept = 0, expands, borrowed } = draft.steering ?? {}
  if (borrowed || !(expands || offset < kept)) return [draft, offset]
  const from = draft.text.lastIndexOf('\n', offset) + 1
  const [paragraph = ''] = draft.text.slice(from).split('\n', 1)
  const first = await db
    .selectFrom('candidates')
    .selectAll()
    .where((eb) => eb.and({ chapterId: draft.chapterId, source: 'model', purpose: 'production' }))
    .where(sql<boolean>`strpos(text, ${paragraph}) > 0`)
    .orderBy('seq')
    .executeTakeFirst()
  return first ? [first, first.text.indexOf(paragraph) + offset - from] : [draft, offset]
}

/** The run that wrote a passage of a draft. Undefined if the words are not there. */
export async function runThatWrote(
  session: Session,
  draft: Draft,
  passage: TracedPassage,
): Promise<string | undefined> {
  const parts = partsOf(draft)
  // The text was marked with the draft that wrote it, so the words are looked for only in what this one did.
  let own = ''
  for (const { from, to, candidateId } of parts)
    if (candidateId === draft.id) own = own.padEnd(from, '\0') + draft.text.slice(from, to)
  const found = offsetIn(own, passage)
  if (found === undefined) return undefined
  const [writer, offset] = await firstToHold(session, draft, found)
  const runs = await writingRuns(session, [writer.id])
  const run = runs.find(({ candidateLength }) => (candidateLength ?? Infinity) > offset) ?? runs.at(-1)
  return run?.id
}

/** The latest draft that has text of this one's, and that the author took into the chapter. */
export const takenHeirOf = ({ db }: Session, { id, chapterId }: Draft) =>
  db
    .selectFrom('candidates')
    .select(['id', 'state'])
    .where('chapterId', '=', chapterId)
    .where('state', 'in', ['merged', 'accepted', 'archived', 'undone'])
    .where(sql<boolean>`steering -> 'borrowed' @> ${JSON.stringify([{ candidateId: id }])}::jsonb`)
    .orderBy('seq', 'desc')
    .executeTakeFirst()
