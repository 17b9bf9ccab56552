import { sql } from 'kysely'
import { groupBy } from '@shared/group-by'
import { tidyText } from '@shared/prose/document'
import { sentencesOf } from '@shared/prose/sentences'
import type { Session } from '../../store/store'

interface Suspect {
  chapterId: string
  /** A candidate that was accepted unchecked, and whose text is in the chapter or was. */
  candidateId: string
  /** What the last check of the chapter's very text says. Null if there is none, or a split or merge brought others. */
  unchecked: boolean | null
}

/** Each pair of chapters between which splits and merges have moved reviewed text, in any number of steps. */
const flowsIn = (workId: string) => sql`
  steps AS (
    SELECT c.chapter_id AS from_id, m.chapter_id AS to_id
    FROM moved_reviews m JOIN candidates c ON c.id = m.candidate_id WHERE m.work_id = ${workId}
  ), flows AS (
    SELECT * FROM steps UNION SELECT f.from_id, s.to_id FROM flows f JOIN steps s ON s.from_id = f.to_id)`

/** Leaves out the chapters whose present text a scan's continuity review has read. */
const suspectsIn = (workId: string) => sql<Suspect>`
  WITH RECURSIVE ${flowsIn(workId)}, accepted AS (
    SELECT DISTINCT c.id, c.chapter_id FROM checks k JOIN candidates c ON c.id = k.candidate_id
    WHERE k.work_id = ${workId} AND k.health IS NULL AND c.state = 'accepted'
  ), held AS (
    SELECT id, chapter_id FROM accepted
    UNION SELECT a.id, f.to_id FROM accepted a JOIN flows f ON f.from_id = a.chapter_id)
  SELECT h.chapter_id, h.id AS candidate_id, (
    SELECT k.health IS NULL FROM candidates own JOIN checks k ON k.candidate_id = own.id
    WHERE own.chapter_id = h.chapter_id AND k.text_hash = t.hash
      AND NOT EXISTS (SELECT FROM moved_reviews m WHERE m.chapter_id = h.chapter_id)
    ORDER BY k.id DESC LIMIT 1) AS unchecked
  FROM held h JOIN chapter_texts t ON t.chapter_id = h.chapter_id
  JOIN chapters ON chapters.id = h.chapter_id AND chapters.sort_key IS NOT NULL
  WHERE NOT EXISTS (
    SELECT FROM scans s WHERE s.chapter_id = h.chapter_id AND s.review = 'continuity' AND s.text_hash = t.hash)`

/** Each suspect's chapter text and accepted text, and the texts that continuity has read for that chapter. */
const textsOf = (workId: string, suspects: readonly Suspect[]) => sql<{
  chapterId: string
  now: string
  accepted: string
  read: string[]
}>`
  WITH RECURSIVE ${flowsIn(workId)}
  SELECT s.chapter_id, t.plain AS now, a.text AS accepted, ARRAY(
    SELECT text FROM candidates WHERE id IN (
      SELECT unnest(read_ids) FROM reviews WHERE agent = 'continuity' AND state = 'done' AND candidate_id IN (
        SELECT id FROM candidates WHERE chapter_id = ANY (
          s.chapter_id || ARRAY(SELECT from_id FROM flows WHERE to_id = s.chapter_id))))) AS read
  FROM unnest(${suspects.map(({ chapterId }) => chapterId)}::text[], ${suspects.map(({ candidateId }) => candidateId)}::text[])
    AS s (chapter_id, candidate_id)
  JOIN chapter_texts t ON t.chapter_id = s.chapter_id JOIN candidates a ON a.id = s.candidate_id`

/** The chapters with a sentence that was accepted unchecked, and that no check or scan has read since. */
export async function leftUnchecked({ db }: Session, workId: string): Promise<Set<string>> {
  const suspects = groupBy((await suspectsIn(workId).execute(db)).rows, ({ unchecked }) => String(unchecked))
  const unsure = suspects.get('null')
  const compared = (unsure ? (await textsOf(workId, unsure).execute(db)).rows : []).filter(
    ({ now, accepted, read }) => {
      const seen = new Set(read.map(tidyText).flatMap(sentencesOf))
      const unread = new Set(sentencesOf(tidyText(accepted)).filter((sentence) => !seen.has(sentence)))
      return sentencesOf(now).some((sentence) => unread.has(sentence))
    },
  )
  return new Set([...(suspects.get('true') ?? []), ...compared].map(({ chapterId }) => chapterId))
}
