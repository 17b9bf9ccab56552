import { basename } from 'node:path'
import type pg from 'pg'
import { FubiError } from '@shared/errors'

const files = import.meta.glob<string>('../../migrations/*.sql', { query: '?raw', import: 'default', eager: true })

const migrations = Object.entries(files)
  .map(([path, sql]) => ({ name: basename(path, '.sql'), sql }))
  .sort((a, b) => a.name.localeCompare(b.name))

export const migrationNames = migrations.map(({ name }) => name)

export function libraryTooNew(): FubiError {
  return new FubiError(
    'library_too_new',
    'This library was last used by a newer version of Fubi and has been left untouched. Update Fubi to open it.',
  )
}

/** Refuses a library whose migrations are not exactly the first of ours. */
export function assertKnownHistory(applied: readonly string[]): void {
  if (applied.some((name, at) => name !== migrationNames[at])) throw libraryTooNew()
}

async function appliedMigrations(client: pg.Client): Promise<string[]> {
  const table = await client.query<{ found: boolean }>(`SELECT to_regclass('migrations') IS NOT NULL AS found`)
  if (!table.rows[0]?.found) return []
  const { rows } = await client.query<{ name: string }>('SELECT name FROM migrations ORDER BY name')
  return rows.map(({ name }) => name)
}

/** Brings the schema up to date in one transaction. */
export async function migrate(client: pg.Client): Promise<void> {
  const applied = await appliedMigrations(client)
  assertKnownHistory(applied)
  const pending = migrations.slice(applied.length)
  if (pending.length === 0) return

  await client.query('BEGIN')
  await client.query('CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)')
  for (const { name, sql } of pending) {
    await client.query(sql)
    await client.query('INSERT INTO migrations VALUES ($1)', [name])
  }
  await client.query('COMMIT')
}
