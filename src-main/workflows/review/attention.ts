import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import type { Session } from '../../store/store'

/** The accepted chapters that were left unchecked, and that no check or scan has read since. */
function uncheckedChapters({ db }: Session, workId: string) {
  return db
    .selectFrom('checks as k')
    .innerJoin('candidates as c', 'c.id', 'k.candidateId')
    .select('c.chapterId')
    .distinct()
    .where((eb) => eb('k.workId', '=', workId).and('k.health', 'is', null).and('c.state', '=', 'accepted'))
    .where(
      sql<boolean>`NOT EXISTS (
        SELECT FROM candidates own JOIN checks later ON later.candidate_id = own.id
        WHERE own.chapter_id = c.chapter_id AND (own.id = c.id OR own.source = 'snapshot')
          AND later.id > k.id AND later.health IS NOT NULL
      ) AND NOT EXISTS (
        SELECT FROM scans s JOIN chapter_texts t ON t.chapter_id = s.chapter_id AND t.hash = s.text_hash
        WHERE s.chapter_id = c.chapter_id AND s.review = 'continuity')`,
    )
    .execute()
}

/** The chapters that the binder marks as waiting for the author, each with the reason. */
export async function attentionOf(session: Session, workId: string): Promise<Output<'serial.attention'>> {
  const { db } = session
  const undecided = await db
    .selectFrom('candidates')
    .select([
      'chapterId',
      sql<'blocked' | 'draft'>`CASE state WHEN 'rejected' THEN 'blocked' ELSE 'draft' END`.as('kind'),
    ])
    .distinct()
    .where((eb) => eb.and({ workId, purpose: 'production' }))
    .where((eb) =>
      eb('state', '=', 'rejected').or(eb('source', '=', 'model').and('state', 'in', ['incomplete', 'draft', 'passed'])),
    )
    .execute()
  // A conflict is dealt with once the chapter has a later version.
  const conflicts = await db
    .selectFrom('versions as v')
    .select(['chapterId', sql.lit('conflict' as const).as('kind')])
    .where((eb) => eb('workId', '=', workId).and('revision', 'is', null))
    .where(
      sql<boolean>`NOT EXISTS (SELECT FROM versions later WHERE later.chapter_id = v.chapter_id AND later.id > v.id)`,
    )
    .execute()
  const unchecked = (await uncheckedChapters(session, workId)).map((row) => ({ ...row, kind: 'unchecked' as const }))
  return [...undecided, ...conflicts, ...unchecked]
}
