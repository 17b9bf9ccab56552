import type { Cause } from '@shared/error-codes'
import { FubiError } from '@shared/errors'
import type { Connection } from './link'

const oldestMajor = 15

const unfit = (why: Cause, reason: string, details = {}) =>
  new FubiError('server_unfit', `This database cannot hold a library: ${reason}.`, { ...details, why })

/**
 * Refuses, before anything is written to it, a database that Fubi would fail in or that is in other use. Names the
 * settings that it has off and should not.
 */
export async function examineServer(holder: Connection): Promise<string> {
  const { rows } = await holder.query<{ major: number; encoding: string; writable: boolean; taken: boolean }>(`
    SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding,
      coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
        AND has_database_privilege(current_database(), 'CREATE') AS writable,
      to_regclass('preferences') IS NULL AND EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema()) AS taken`)
  for (const { major, encoding, writable, taken } of rows) {
    if (major < oldestMajor)
      throw unfit('server_old', `it is PostgreSQL ${major}, and Fubi needs ${oldestMajor} or later`, {
        major,
        oldest: oldestMajor,
      })
    if (encoding !== 'UTF8') throw unfit('server_encoding', `its encoding is ${encoding}, not UTF8`, { encoding })
    if (!writable) throw unfit('server_read_only', 'this user may not create tables in it; make the user its owner')
    if (taken) throw unfit('server_taken', "it holds another program's tables; give Fubi an empty database")
  }
  const off = await holder.query<{ name: string }>(
    `SELECT name FROM unnest('{fsync,full_page_writes}'::text[]) name WHERE current_setting(name) = 'off'`,
  )
  return off.rows.map(({ name }) => name).join(', ')
}

/** The address without its user and password, to show and to tell one library's backups from another's. */
export function placeOfServer(databaseUrl: string): string {
  return databaseUrl.replace(/^[^/]*\/\/(?:[^/]*@)?/, '').replace(/\?.*/, '')
}
