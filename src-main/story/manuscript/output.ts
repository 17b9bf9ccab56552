import { sql } from 'kysely'
import { dayOf } from '@shared/days'
import type { Tx } from '../../store/store'

/** Adds to today's output: `written` by hand, or `generated` by a model and taken. */
export async function countOutput(tx: Tx, workId: string, how: 'written' | 'generated', growth: number): Promise<void> {
  if (growth === 0) return
  await tx.db
    .insertInto('dailyOutput')
    .values({ workId, day: dayOf(new Date()), written: 0, generated: 0, [how]: growth })
    .onConflict((conflict) =>
      conflict.columns(['workId', 'day']).doUpdateSet({ [how]: sql`${sql.ref(`dailyOutput.${how}`)} + ${growth}` }),
    )
    .execute()
  tx.changed('output')
}
