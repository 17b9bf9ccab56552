import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import type { Session } from '../../store/store'
import { leftUnchecked } from './left-unchecked'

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
  const unchecked = Array.from(await leftUnchecked(session, workId), (chapterId) => ({
    chapterId,
    kind: 'unchecked' as const,
  }))
  return [...undecided, ...conflicts, ...unchecked]
}
