import { basename } from 'node:path'
import { FubiError } from '@shared/errors'
import { announcesChanges, renewTriggers } from './changes'
import type { Connection } from './link'

type Queryable = Pick<Connection, 'query'>

const files = import.meta.glob<string>('../../migrations/*.sql', { query: '?raw', import: 'default', eager: true })

const migrations = Object.entries(files)
  .map(([path, sql]) => ({ name: basename(path, '.sql'), sql }))
  .sort((a, b) => a.name.localeCompare(b.name))

/** A library's format is how many of these it has had. */
export const migrationNames = migrations.map(({ name }) => name)

export function libraryTooNew(): FubiError {
  return new FubiError(
    'library_too_new',
    'This library was last used by a newer version of Fubi and has been left untouched. Update Fubi to open it.',
  )
}

/** Whether these migrations are exactly the first of ours. */
export const isKnownHistory = (applied: readonly string[]): boolean =>
  applied.every((name, at) => name === migrationNames[at])

export async function appliedMigrations(connection: Queryable): Promise<string[]> {
  const table = await connection.query<{ found: boolean }>(`SELECT to_regclass('migrations') IS NOT NULL AS found`)
  if (!table.rows[0]?.found) return []
  const { rows } = await connection.query<{ name: string }>('SELECT name FROM migrations ORDER BY name')
  return rows.map(({ name }) => name)
}

/** Takes the current schema from one format to a later one, in the caller's transaction. */
export async function applyMigrations(connection: Queryable, from: number, to = migrations.length): Promise<void> {
  if (from === 0) await connection.query('CREATE TABLE migrations (name text PRIMARY KEY)')
  for (const { name, sql } of migrations.slice(from, to)) {
    await connection.query(sql)
    await connection.query('INSERT INTO migrations VALUES ($1)', [name])
  }
}

/** Brings the schema up to date in one transaction. A library that has an earlier format goes to `backUp` first. */
export async function migrate(connection: Queryable, backUp?: () => Promise<unknown>): Promise<void> {
  const applied = await appliedMigrations(connection)
  if (!isKnownHistory(applied)) throw libraryTooNew()
  const isCurrent = applied.length === migrations.length
  if (isCurrent && (await announcesChanges(connection))) return
  if (applied.length > 0 && !isCurrent) await backUp?.()
  await connection.query('BEGIN')
  await renewTriggers(connection, () => applyMigrations(connection, applied.length))
  await connection.query('COMMIT')
}
