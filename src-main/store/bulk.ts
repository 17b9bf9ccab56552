import { setTimeout as sleep } from 'node:timers/promises'
import { foreignKeysOf, isDangling, quoted, tablesOf, workColumnOf, type ForeignKey, type Table } from './catalogue'
import { codeOf } from './faults'
import type { Connection } from './link'

const lockNotAvailable = '55P03'

/** Never waits while it holds a lock, so that no save can be chosen as the victim of a deadlock. */
async function lockAll(connection: Connection, tables: readonly Table[], signal: AbortSignal): Promise<void> {
  await connection.query('SAVEPOINT locking')
  for (;;) {
    try {
      await connection.query(`LOCK ${tables.map(({ name }) => quoted(name)).join(', ')} NOWAIT; RELEASE locking`)
      return
    } catch (error) {
      if (codeOf(error) !== lockNotAvailable) throw error
      await connection.query('ROLLBACK TO locking')
      await sleep(15)
      signal.throwIfAborted()
    }
  }
}

/** Does to rows that have no parent what their keys' `ON DELETE` says. A row that no work owns can always go. */
async function settleOrphans(connection: Connection, tables: readonly Table[], keys: ForeignKey[]): Promise<void> {
  const statements = keys.map((key) => {
    const child = `ONLY ${quoted(key.table)} child`
    const nulls = key.nulled.map((column) => `${quoted(column)} = NULL`).join(', ')
    if (key.onDelete === 'null') return `UPDATE ${child} SET ${nulls} WHERE ${isDangling(key)}`
    const owned = key.onDelete === 'refuse' && tables.some((table) => table.name === key.table && workColumnOf(table))
    return `DELETE FROM ${child} WHERE ${isDangling(key)} ${owned ? 'AND work_id IS NULL' : ''}`
  })
  for (let changed = 1; changed > 0;) {
    changed = 0
    for (const statement of statements) changed += (await connection.query(statement)).rowCount ?? 0
  }
}

/** Makes each sequence go on after the rows that were put in with values of their own. */
async function advanceCounters(connection: Connection, tables: readonly Table[]): Promise<void> {
  for (const { name, counters } of tables) {
    for (const column of counters) {
      const sequence = 'pg_get_serial_sequence($1, $2)'
      await connection.query(
        `SELECT setval(${sequence}, greatest(nextval(${sequence}), max(${quoted(column)}))) FROM ${quoted(name)}`,
        [quoted(name), column],
      )
    }
  }
}

/**
 * Lets `change` add or remove whole works, in any order of tables, within the open transaction. Triggers are off for
 * it, and foreign keys are checked once, at the end. Until the transaction ends, no one else can use the tables.
 */
export async function changeInBulk(
  connection: Connection,
  signal: AbortSignal,
  change: (tables: Table[]) => Promise<void>,
): Promise<void> {
  const tables = await tablesOf(connection)
  const keys = await foreignKeysOf(connection)
  const triggers = (state: string) => tables.map(({ name }) => `ALTER TABLE ${quoted(name)} ${state} TRIGGER USER`)
  const alter = ({ table }: ForeignKey) => `ALTER TABLE ONLY ${quoted(table)}`

  await lockAll(connection, tables, signal)
  const drops = keys.map((key) => `${alter(key)} DROP CONSTRAINT ${quoted(key.name)}`)
  await connection.query([...triggers('DISABLE'), ...drops].join(';'))
  await change(tables)
  await advanceCounters(connection, tables)
  await settleOrphans(connection, tables, keys)
  const adds = keys.map((key) => `${alter(key)} ADD CONSTRAINT ${quoted(key.name)} ${key.definition}`)
  await connection.query([...adds, ...triggers('ENABLE')].join(';'))
}
