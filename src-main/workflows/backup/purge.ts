import { found, misuse } from '@shared/errors'
import { changeInBulk } from '../../store/bulk'
import { quoted, workColumnOf } from '../../store/catalogue'
import type { Services } from '../services'

const kept =
  'id, started_at, tier, provider, model, currency, micros, estimated, input_tokens, cached_tokens, output_tokens'

/**
 * Deletes every row of a work that is in the bin, its ledger too. The costs of its calls are kept, without the work.
 */
export async function purgeWork({ store, activities }: Services, workId: string, signal: AbortSignal): Promise<void> {
  const work = await store.db.selectFrom('works').select('trashedAt').where('id', '=', workId).executeTakeFirst()
  if (!found(work, 'work').trashedAt) throw misuse('Only a work in the bin can be deleted for good.')
  for (const table of ['jobs', 'chapters'] as const) {
    const rows = await store.db.selectFrom(table).select('id').where('workId', '=', workId).execute()
    await Promise.all(rows.map(({ id }) => activities.stop(id)))
  }

  await store.withConnection(async (connection) => {
    await connection.query('BEGIN; SET LOCAL statement_timeout = 0')
    await changeInBulk(connection, signal, async (tables) => {
      await connection.query(
        `INSERT INTO purged_calls (${kept}) SELECT ${kept} FROM charges WHERE work_id = $1 ON CONFLICT DO NOTHING`,
        [workId],
      )
      for (const table of tables) {
        const owner = workColumnOf(table)
        if (owner) await connection.query(`DELETE FROM ONLY ${quoted(table.name)} WHERE ${owner} = $1`, [workId])
      }
      // An import or an export belongs to no work, but is labelled with a title.
      await connection.query(`DELETE FROM jobs WHERE work_id IS NULL AND state <> 'running'`)
      await connection.query(`DELETE FROM preferences WHERE value ->> 'workId' = $1`, [workId])
    })
    await connection.query('COMMIT')
  })
}
