import { sql } from 'kysely'
import { dayOf } from '@shared/days'
import type { Tx } from '../../store/store'

/** By hand, or by a model and taken. */
export type OutputKind = 'written' | 'generated'

/** Adds to today's output. */
export async function countOutput(tx: Tx, workId: string, how: OutputKind, growth: number): Promise<void> {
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
