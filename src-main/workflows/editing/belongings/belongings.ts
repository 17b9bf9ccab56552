import { sql } from 'kysely'
import { plainText } from '@shared/prose/document'
import type { Tables } from '../../../store/schema'
import { passOutputOn } from '../../../story/manuscript/output'
import type { MemoryKind } from '../../../story/memory/stamps'
import { isEditOf, moveReviews, reviewedCandidates } from '../../../story/candidates/reviewed'
import { copies, moves, movesIf, type Belonging, type Rule } from './rules'
import { joinDigests, joinMemory, lendBounds, lendMemory, outdateDigests, partMemory } from './follow-memory'
import { joinBriefs, joinChoices, joinPlans, partBriefs, partPlans } from './follow-plans'

/** The columns that name chapters. Each kind of memory has its `chapterId` from `memories`. */
type ChapterColumn<Table extends keyof Tables> = Exclude<
  Extract<keyof Tables[Table], `${string}${'chapterId' | 'ChapterId'}${'' | 's'}`>,
  Table extends Exclude<MemoryKind, 'digests'> ? 'chapterId' : never
>

type Registry = {
  [
    Entry in {
      [Table in keyof Tables]: { name: `${Table}.${ChapterColumn<Table>}`; table: Table }
    }[keyof Tables] as Entry['name']
  ]: Belonging<Entry['table']>
}

/** For rows that are about one chapter alone, and never change it. */
const untouched = { split: 'stays', merge: 'stays', move: 'follows', trash: 'follows', undo: 'nothing' } as const
/** For rows that only a split or a merge changes. */
const carried = { move: 'follows', trash: 'follows', undo: 'reverts' } as const

/** Adds the second chapter's share of each day's output to the first's, or takes it off again. */
const addsOutput =
  (sign: 1 | -1): Rule =>
  (tx, { firstId, secondId }) =>
    sql`
      INSERT INTO chapter_output AS kept (work_id, chapter_id, day, written, generated)
      SELECT work_id, ${firstId}, day, written * ${sign}, generated * ${sign} FROM chapter_output WHERE chapter_id = ${secondId}
      ON CONFLICT (chapter_id, day)
      DO UPDATE SET written = kept.written + excluded.written, generated = kept.generated + excluded.generated
    `.execute(tx.db)

const joinReviews: Rule = async (tx, { workId, firstId, secondId }) =>
  moveReviews(tx, await reviewedCandidates(tx, { workId, chapterId: secondId }), firstId)

/** When a merge is undone, only a check of the merged text has read any of the second chapter. */
const partReviews: Rule = async (tx, { workId, firstId, secondId, second, undoing }) => {
  const reviewed = await reviewedCandidates(tx, { workId, chapterId: firstId })
  const readers = reviewed.filter(({ text }) => !undoing || (plainText(second) && isEditOf(text, plainText(second))))
  await moveReviews(tx, readers, secondId)
}

/** What split, merge, move, trash and undo do to all that belongs to a chapter. A new column does not compile without its entry. */
export const belongings: Registry = {
  // The acts write the texts themselves, and all that is derived from a text follows each write.
  'chapterTexts.chapterId': { ...untouched, key: ['chapterId'] },
  'mentions.chapterId': { ...untouched, key: ['chapterId'] },
  'carets.chapterId': { ...untouched, key: ['chapterId'] },
  // A version is of the chapter that it was written in, and must never pass for one of another.
  'versions.chapterId': untouched,
  'removals.chapterId': untouched,
  // Readers have the chapter as it was, so one that was merged away is listed as removed.
  'publications.chapterId': { ...untouched, key: ['chapterId'] },
  'edits.chapterIds': untouched,
  'chapterOutput.chapterId': {
    ...carried,
    split: (tx, { workId, firstId, secondId, second }) =>
      passOutputOn(tx, { workId, chapterId: firstId }, secondId, second),
    merge: addsOutput(1),
    undo: { split: addsOutput(1), merge: addsOutput(-1) },
    key: ['chapterId', 'day'],
  },

  'memories.chapterId': {
    ...carried,
    split: partMemory,
    merge: joinMemory,
    trash: lendMemory,
    only: sql`kind <> 'digests'`,
    changes: ['chapterId', 'place'],
    derived: ['place'],
  },
  'digests.chapterId': {
    ...carried,
    split: outdateDigests,
    merge: joinDigests,
    changes: ['basis'],
    reworded: ['basis'],
  },
  // A payoff window that stood on a chapter spans both of its halves. `reordering` keeps the bounds past the book's end.
  'threadSteps.dueFromChapterId': {
    ...carried,
    split: 'stays',
    merge: moves,
    trash: lendBounds,
    only: sql`due_from_offset = 0`,
    changes: ['dueFromChapterId'],
  },
  'threadSteps.dueToChapterId': {
    ...carried,
    split: moves,
    merge: moves,
    // `lendBounds` above takes both bounds.
    only: sql`due_to_offset = 0`,
    changes: ['dueToChapterId'],
  },

  'plans.chapterId': { ...carried, split: 'stays', merge: joinPlans, undo: { split: joinPlans, merge: partPlans } },
  'briefs.chapterId': {
    ...carried,
    split: partBriefs,
    merge: joinBriefs,
    undo: { split: joinBriefs, merge: 'reverts' },
  },
  // What the author asked of a chapter, or kept from it, holds for both of its halves.
  'draftNotes.chapterId': { ...carried, split: copies, merge: copies, reworded: ['text'] },
  'contextChoices.chapterId': { ...carried, split: copies, merge: joinChoices, key: ['chapterId', 'targetId'] },
  'chapterPatterns.chapterId': { ...carried, split: copies, merge: copies, key: ['workId', 'chapterId', 'patternId'] },

  // A suggestion for a passage follows it. In a merge, so do the drafts that never became the text.
  'candidates.chapterId': {
    ...carried,
    split: movesIf(
      ({ second }) => sql`state IN ('streaming', 'incomplete', 'draft')
        AND anchor -> 'blockIds' ->> 0 = ANY (${second.content.map(({ attrs }) => attrs.id)})`,
    ),
    merge: moves,
    only: sql`source = 'anchored' OR (source = 'model' AND state NOT IN ('accepted', 'merged'))`,
    changes: ['chapterId'],
  },
  // What was found in a text, and which of its sentences were read, holds in whichever chapter they now are.
  'movedReviews.chapterId': { ...carried, split: partReviews, merge: joinReviews, key: ['chapterId', 'candidateId'] },
  // One that was read from the text follows its quote. A suggestion that is placed some chapters after this one counts
  // them from its end, and a suggested rule holds only after that end.
  'proposals.chapterId': {
    ...carried,
    split: movesIf(
      ({ first }) => sql`CASE WHEN batch_id IS NULL THEN strpos(${plainText(first)}, quote) = 0
        ELSE chapter_offset > 0 OR change ->> 'kind' = 'rule' END`,
    ),
    merge: moves,
    changes: ['chapterId'],
  },
  'accepts.chapterIds': { ...carried, split: moves, merge: moves, key: ['decisionId'], changes: ['chapterIds'] },
  // What is bound to a quote is in both chapters, and counts where the quote is. A scan names the text that it read.
  'dismissals.chapterId': { ...carried, split: copies, merge: copies, reworded: ['about', 'quote'] },
  'findings.chapterId': { ...carried, split: copies, merge: copies },
  'scans.chapterId': { ...untouched, key: ['chapterId', 'review'] },

  // What was drawn from a chapter goes where its text now ends, so that no prompt holds it too early.
  'rules.chapterId': { ...carried, split: moves, merge: moves, changes: ['chapterId'] },
  'styleSamples.chapterId': { ...carried, split: moves, merge: moves, changes: ['chapterId'] },
  'exchanges.chapterId': { ...carried, split: moves, merge: moves, changes: ['chapterId'] },

  // The ledger says what happened, and where it happened then.
  'runs.chapterId': untouched,
  'decisions.chapterId': untouched,
  'evaluationPairs.chapterId': untouched,
}
