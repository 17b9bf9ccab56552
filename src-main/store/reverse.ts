import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import { codeOf } from './faults'
import type { Journal, RawRow, RowChange } from './journal'
import type { Tx } from './store'

/** A row that cannot be put back as it was: it has been changed since, or later work rests on it. */
export class Obstacle extends Error {
  constructor(
    readonly table: string,
    readonly row: RawRow,
  ) {
    super(`A row of ${table} cannot be put back.`)
  }
}

export interface ReversalRules {
  /** Whether Fubi keeps this column up by itself, so that a change to it since is nobody's work. */
  isKeptUp: (table: string, column: string) => boolean
  /** Whether something that no foreign key knows of forbids undoing this change. */
  isBlocked: (change: RowChange) => Promise<boolean>
}

/** The condition that a row has these values. It can use an index, which IS NOT DISTINCT FROM cannot. */
export const having = (row: RawRow, columns: readonly string[]) =>
  sql.join(
    columns.map((column) => sql`${sql.id(column)} ${row[column] === null ? sql`IS NULL` : sql`= ${row[column]}`}`),
    sql` AND `,
  )

/** The columns of a table's primary key, or else of a unique one. */
async function keyOf({ db }: Tx, table: string): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    SELECT attname AS name FROM pg_attribute WHERE attrelid = ${table}::regclass AND attnum = ANY ((
      SELECT conkey FROM pg_constraint WHERE conrelid = attrelid AND contype IN ('p', 'u') ORDER BY contype LIMIT 1
    )::smallint[])`.execute(db)
  return rows.map(({ name }) => name)
}

const differing = (a: RawRow, b: RawRow): string[] =>
  Object.keys(a).filter((column) => !isDeepStrictEqual(a[column], b[column]))

/** Returns the row as it was found, or null if something forbids the change. */
async function reverseRow(
  { db }: Tx,
  { table, before, after }: RowChange,
  key: readonly string[],
  { isKeptUp }: ReversalRules,
): Promise<RawRow | null> {
  const name = sql.id(table)
  const old = sql`json_populate_record(NULL::${name}, ${JSON.stringify(before)})`
  if (!after) {
    await sql`INSERT INTO ${name} OVERRIDING SYSTEM VALUE SELECT * FROM ${old}`.execute(db)
    return before
  }
  const where = having(after, key)
  const { rows } = await sql<{ now: RawRow }>`SELECT row_to_json(t) AS now FROM ${name} t WHERE ${where}`.execute(db)
  const now = rows[0]?.now
  if (!now) return before ? null : after
  const own = before ? differing(after, before) : Object.keys(after)
  const changedSince = differing(now, after).filter((column) => own.includes(column) && !isKeptUp(table, column))
  // What has since been put back by hand needs no undoing.
  if (changedSince.some((column) => !before || !isDeepStrictEqual(now[column], before[column]))) return null
  const columns = sql.join(own.map((column) => sql.id(column)))
  if (!before) await sql`DELETE FROM ${name} WHERE ${where}`.execute(db)
  else if (own.length > 0)
    await sql`UPDATE ${name} SET (${columns}) = (SELECT ${columns} FROM ${old}) WHERE ${where}`.execute(db)
  return now
}

/** A constraint's refusal, or a trigger's. */
const isRefusal = (error: unknown): boolean => /^(23|P0)/.test(String(codeOf(error)))

/**
 * Puts back every row that a journal noted, the last first, and only in the columns that were changed. Returns each
 * change with its row as it was found. Throws an `Obstacle` unless all can be.
 */
export async function reverseRows(
  tx: Tx,
  { statements }: Journal,
  rules: ReversalRules,
): Promise<(RowChange & { found: RawRow })[]> {
  const keys = new Map<string, string[]>()
  const reversed = []
  for (const statement of statements.toReversed()) {
    // A delete that cascades is noted from the parent down, and must come back in that order.
    for (const change of statement.every(({ after }) => !after) ? statement : statement.toReversed()) {
      const { table, before, after } = change
      const key = keys.get(table) ?? (await keyOf(tx, table))
      keys.set(table, key)
      const found = (await rules.isBlocked(change))
        ? null
        : await reverseRow(tx, change, key, rules).catch((error: unknown) => {
            if (isRefusal(error)) return null
            throw error
          })
      if (!found) throw new Obstacle(table, after ?? before ?? {})
      reversed.push({ ...change, found })
    }
  }
  return reversed
}
