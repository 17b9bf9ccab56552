import pg from 'pg'
import { pipeline } from 'node:stream/promises'
import { from as copyFrom } from 'pg-copy-streams'
import type { Args } from '@shared/contract'
import type { Restored } from '@shared/contract/backup'
import { found } from '@shared/errors'
import { changeInBulk } from '../../../store/bulk'
import { columnList, continueIds, quoted, workColumnOf } from '../../../store/catalogue'
import { explainQueryFault } from '../../../store/faults'
import { idPattern, newId, tailOf } from '../../../store/ids'
import type { Connection } from '../../../store/link'
import { applyMigrations } from '../../../store/migrate'
import { transactionOn } from '../../../store/store'
import { closeAbandonedWork } from '../abandoned'
import { phaseOf, tableEntry, type Control } from './format'
import { libraryRowsUsedBy } from './library-rows'
import { damaged, type Archive } from './read'

/**
 * For restoring works beside themselves. Returns the function that replaces each of their ids, in any text, with the id
 * of the copy.
 */
export async function newIdsFor(archive: Archive, workIds: readonly string[]): Promise<(text: string) => string> {
  if (workIds.length === 0) return (text) => text
  const owned = new Set<string>()
  const own = (id: string) => id.match(idPattern)?.forEach((suffix) => owned.add(suffix))
  workIds.forEach(own)
  for (const table of Object.keys(archive.manifest.tables)) {
    for await (const [id = '', workId = ''] of archive.cells(table, ['id', 'work_id'])) {
      if (workIds.includes(workId)) own(id)
    }
  }
  const tail = tailOf(newId('copy'))
  return (text) => text.replace(idPattern, (suffix, head: string) => (owned.has(suffix) ? `_${head}${tail}` : suffix))
}

/**
 * A schema that lasts for one transaction. It is migrated to the archive's format, filled, and then migrated to ours.
 */
const staging = 'fubi_restoring'

const copyLabels: Record<string, string> = { zh: '（恢复的副本）', en: ' (restored copy)' }

/** The ids of the archive's works that the library already has. */
export async function presentWorks(connection: Connection, { manifest }: Archive): Promise<string[]> {
  const ids = manifest.works.map(({ id }) => id)
  const { rows } = await connection.query<{ id: string }>('SELECT id FROM works WHERE id = ANY ($1)', [ids])
  return rows.map(({ id }) => id)
}

/** Copies the archive's tables into the staging schema, with `rewrite` applied to their ids. */
async function load(connection: Connection, archive: Archive, rewrite: (text: string) => string, control: Control) {
  await changeInBulk(connection, control.signal, async (tables) => {
    let done = 0
    for (const [name, columns] of Object.entries(archive.manifest.tables)) {
      if (!tables.some((table) => table.name === name)) throw damaged(`its format has no table "${name}"`)
      async function* rows() {
        for await (const piece of archive.rows(name)) yield Buffer.from(rewrite(piece), 'latin1')
      }
      // What a migration put in is in the archive too.
      await connection.query(`DELETE FROM ONLY ${quoted(name)}`)
      const copy = copyFrom(`COPY ${quoted(name)} (${columnList(columns)}) FROM STDIN`).on('error', () => undefined)
      await pipeline(rows, connection.client.query(copy), { signal: control.signal })
      control.progress((done += archive.shareOf(tableEntry(name))))
    }
  })
}

/**
 * Copies these works from the staging schema into the library, with the library's rows that they use. With `settings`,
 * it copies all of the library's own rows that are missing.
 */
async function merge(connection: Connection, workIds: string[], settings: boolean, { signal, progress }: Control) {
  await changeInBulk(connection, signal, async (tables) => {
    for (const [at, table] of tables.entries()) {
      const [name, columns, owner] = [quoted(table.name), columnList(table.columns), workColumnOf(table)]
      const insert = `INSERT INTO ${name} (${columns}) OVERRIDING SYSTEM VALUE SELECT ${columns} FROM ONLY ${staging}.${name}`
      if (owner) await connection.query(`${insert} WHERE ${owner} = ANY ($1)`, [workIds])
      const used = libraryRowsUsedBy(table.name, '$1', `${staging}.`)
      if (used) await connection.query(`${insert} WHERE ${used} ON CONFLICT DO NOTHING`, [workIds])
      if (settings) await connection.query(`${insert} WHERE ${owner ?? 'NULL'} IS NULL ON CONFLICT DO NOTHING`)
      signal.throwIfAborted()
      progress((at + 1) / tables.length)
    }
  })
}

/** Adds an archive's works to the library in one transaction, which changes and removes no row that is there. */
export async function restoreArchive(
  connection: Connection,
  archive: Archive,
  { workIds, settings = !workIds }: Omit<Args<'backups.restore'>, 'file'>,
  control: Control,
): Promise<Restored> {
  const { works, migrations, scope } = archive.manifest
  const chosen = workIds?.map((workId) =>
    found(
      works.find(({ id }) => id === workId),
      'work in this archive',
    ),
  )
  const wanted = (chosen ?? works).map(({ id }) => id)
  const present = (await presentWorks(connection, archive)).filter((id) => wanted.includes(id))
  const rewrite = await newIdsFor(archive, present)
  const [arriving, copies] = [wanted.map(rewrite), present.map(rewrite)]

  try {
    await connection.query(`
      BEGIN; SET LOCAL statement_timeout = 0; CREATE SCHEMA ${staging}; SET LOCAL search_path = ${staging}`)
    await applyMigrations(connection, 0, migrations.length)
    await load(connection, archive, rewrite, phaseOf(control, 0, 0.7))
    await applyMigrations(connection, migrations.length)
    await closeAbandonedWork(transactionOn(connection))
    await connection.query(
      'UPDATE works SET title = left(title, 180) || ($2::json ->> language), trashed_at = NULL WHERE id = ANY ($1)',
      [copies, copyLabels],
    )
    // A whole library comes back with its trash. A work that was chosen, or backed up alone, comes out of the trash.
    if (chosen ?? scope === 'work') await connection.query('UPDATE works SET trashed_at = NULL')

    await connection.query('SET LOCAL search_path TO DEFAULT')
    await merge(connection, arriving, settings, phaseOf(control, 0.7, 1))
    await continueIds(connection)
    const { rows } = await connection.query<Omit<Restored['works'][number], 'trashed'> & { trashed: boolean }>(
      `SELECT id, title, id = ANY ($2) AS beside, trashed_at IS NOT NULL AS trashed FROM works
       WHERE id = ANY ($1) ORDER BY id`,
      [arriving, copies],
    )
    control.signal.throwIfAborted()
    await connection.query(`DROP SCHEMA ${staging} CASCADE; COMMIT`)
    return { works: rows.map(({ trashed, ...work }) => ({ ...work, ...(trashed && { trashed }) })) }
  } catch (error) {
    control.signal.throwIfAborted()
    // Data that does not parse, or breaks a constraint, or a column that the format lacks.
    if (error instanceof pg.DatabaseError && /^(22|23|42703)/.test(error.code ?? '')) throw damaged(error.message)
    throw explainQueryFault(error)
  }
}
