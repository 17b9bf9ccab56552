import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { from as copyFrom } from 'pg-copy-streams'
import { changeInBulk } from '../../src-main/store/bulk'
import { columnList } from '../../src-main/store/catalogue'
import { applyMigrations } from '../../src-main/store/migrate'
import { tableEntry } from '../../src-main/workflows/backup/archive/format'
import { withArchive } from '../../src-main/workflows/backup/archive/read'
import { createDatabase } from './database'
import { withConnection } from './populated'

const folder = resolve('tests/formats')

/**
 * What each released Fubi left in `tests/formats`: a backup with rows in every table, the checksums of its migrations,
 * and its answers to some queries of that library. None of these files is ever made again.
 */
export const releasedFormats = readdirSync(folder).map((name) => ({
  name,
  archive: resolve(folder, name, 'library.zip'),
  answers: async () => JSON.parse(await readFile(resolve(folder, name, 'answers.json'), 'utf8')),
  checksums: () => readFile(resolve(folder, name, 'migrations.sha256'), 'utf8'),
}))

/** Columns and tables that a later migration rewrites or drops. Each has a test of its own for what became of it. */
const migrated = { reviews: ['carried'], checks: ['health', 'outcome'], findings: ['state', 'reason'] }
const dropped = ['last_replacements', 'lessons', 'suggestions', 'suggestion_batches', 'scan_findings']
/** Tables that took in the rows of dropped ones, with the condition for those that were their own. */
const joined = { proposals: `id LIKE 'proposal%'`, findings: 'candidate_id IS NOT NULL' }

/**
 * Makes a database what the Fubi that wrote this archive had, before any later migration. Gives its tables, with the
 * columns that every later Fubi must leave as they are.
 */
export function loadReleased(config, file) {
  return withArchive(file, (archive) =>
    withConnection(config, async (connection) => {
      const tables = Object.entries(archive.manifest.tables)
      await connection.query('BEGIN; DROP SCHEMA public CASCADE; CREATE SCHEMA public')
      await applyMigrations(connection, 0, archive.manifest.migrations.length)
      await changeInBulk(connection, new AbortController().signal, async () => {
        for (const [name, columns] of tables) {
          const copy = copyFrom(`COPY ${name} (${columnList(columns)}) FROM STDIN`)
          await pipeline(archive.bytes(tableEntry(name)), connection.client.query(copy))
        }
      })
      await connection.query('COMMIT')
      return tables
        .filter(([name]) => !dropped.includes(name))
        .map(([name, all]) => ({
          name,
          columns: all.filter((each) => !migrated[name]?.includes(each)),
          only: joined[name],
        }))
    }),
  )
}

/** A database of its own for this test, in a released format. */
export async function releasedLibrary({ archive } = releasedFormats[0]) {
  const databaseUrl = await createDatabase()
  return { databaseUrl, tables: await loadReleased(databaseUrl, archive) }
}
