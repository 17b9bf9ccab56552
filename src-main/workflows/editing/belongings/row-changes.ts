import { isDeepStrictEqual } from 'node:util'
import { sql, type RawBuilder } from 'kysely'
import { hashOf, withoutIdTails } from '../../../store/ids'
import type { Tx } from '../../../store/store'

// Finds what some statements did to the rows of any table, by reading them before and after, and takes it back.

interface Keyed {
  table: string
  key: readonly string[]
  /** Columns that are taken back even if they have changed since. */
  derived?: readonly string[]
  /** Columns whose change does not make a row another. */
  reworded?: readonly string[]
}

export interface Tracked extends Keyed {
  name: string
  where: RawBuilder<boolean>
  /** The columns to read besides the key. By default all. */
  changes?: readonly string[]
}

/** By the database's own names for the columns. */
type Row = Record<string, unknown>
type RowsByKey = ReadonlyMap<string, Row>

/** Without `before` the row was added, and without `after` deleted. */
export interface RowChange {
  key: string
  before?: Row
  after?: Row
}

const inSnakeCase = (column: string): string => column.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)
const listOf = (columns: readonly string[], of = '') => sql.join(columns.map((column) => sql.ref(of + column)))

export const keyOf = ({ key }: Keyed) => sql`concat_ws(' ', ${listOf(key)})`

/** Reads all in one query, and gives the rows of each by its name. */
export async function readRows(tx: Tx, tracked: readonly Tracked[]): Promise<(name: string) => RowsByKey> {
  const parts = tracked.map((each) => {
    const columns = each.changes ? listOf([...each.key, ...each.changes]) : sql`*`
    return sql`
      SELECT ${each.name}::text AS name, ${keyOf(each)} AS key, to_jsonb(own) AS row
      FROM (SELECT ${columns} FROM ${sql.table(each.table)} WHERE ${each.where}) own`
  })
  const { rows } = await sql<{ name: string; key: string; row: Row }>`${sql.join(parts, sql` UNION ALL `)}`.execute(
    tx.db,
  )
  return (wanted) => new Map(rows.filter(({ name }) => name === wanted).map(({ key, row }) => [key, row]))
}

/** Tells a row from what it is after any change that is not derived or a rewording. */
export function printOf({ derived = [], reworded = [] }: Keyed, row: Row): string {
  const skipped = [...derived, ...reworded].map(inSnakeCase)
  return hashOf(
    withoutIdTails(JSON.stringify(Object.entries(row).filter(([column]) => !skipped.includes(column)))),
  ).slice(0, 8)
}

/** Where columns are derived, every row counts as changed: what comes after the reading may yet set them. */
export const changesBetween = ({ derived }: Keyed, before: RowsByKey, after: RowsByKey): RowChange[] =>
  [...new Set([...before.keys(), ...after.keys()])]
    .map((key) => ({ key, before: before.get(key), after: after.get(key) }))
    .filter((change) => derived !== undefined || !isDeepStrictEqual(change.before, change.after))

/** Takes back changes to the rows that are `now` there. A row or a column that has changed again since stays. */
export async function revertRows(tx: Tx, keyed: Keyed, changes: readonly RowChange[], now: RowsByKey): Promise<void> {
  const derived = keyed.derived?.map(inSnakeCase) ?? []
  const reworded = keyed.reworded?.map(inSnakeCase) ?? []
  const [added, deleted, updated]: [Row[], Row[], Row[]] = [[], [], []]
  const columns = new Set<string>()
  for (const { key, before, after } of changes) {
    const present = now.get(key)
    if (before && !after) deleted.push(before)
    if (!present || !after) continue
    const isAsLeft = (column: string) => derived.includes(column) || isDeepStrictEqual(present[column], after[column])
    if (!before) {
      if (Object.keys(after).every((column) => isAsLeft(column) || reworded.includes(column))) added.push(present)
      continue
    }
    const back = Object.keys(after).filter(
      (column) => column in present && !isDeepStrictEqual(before[column], present[column]) && isAsLeft(column),
    )
    for (const column of back) columns.add(column)
    if (back.length > 0)
      updated.push({ ...present, ...Object.fromEntries(back.map((column) => [column, before[column]])) })
  }

  const table = sql.table(keyed.table)
  const given = (rows: Row[]) => sql`jsonb_populate_recordset(NULL::${table}, ${JSON.stringify(rows)}) given`
  const isGiven = sql`(${listOf(keyed.key, 'own.')}) = (${listOf(keyed.key, 'given.')})`
  if (added.length > 0) await sql`DELETE FROM ${table} own USING ${given(added)} WHERE ${isGiven}`.execute(tx.db)
  if (columns.size > 0) {
    const values = sql`(${listOf([...columns])}) = ROW (${listOf([...columns], 'given.')})`
    await sql`UPDATE ${table} own SET ${values} FROM ${given(updated)} WHERE ${isGiven}`.execute(tx.db)
  }
  if (deleted.length > 0) {
    const rows = sql`OVERRIDING SYSTEM VALUE SELECT * FROM ${given(deleted)}`
    await sql`INSERT INTO ${table} ${rows} ON CONFLICT DO NOTHING`.execute(tx.db)
  }
}
