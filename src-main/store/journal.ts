import { AsyncLocalStorage } from 'node:async_hooks'
import { sql, type Kysely } from 'kysely'
import { groupBy } from '@shared/group-by'
import type { Tables } from './schema'

// While a journal is open, each transaction of the call that opened it has the database note every row that it changes
// (migration 0017). So a call can be undone with no code of its own.

/** A row as JSON, under the database's own names for its columns. */
export type RawRow = Record<string, unknown>

/** `before` is null for a row that was added, and `after` for one that was deleted. */
export interface RowChange {
  table: string
  before: RawRow | null
  after: RawRow | null
}

export interface Journal {
  /** The rows that each statement changed, in order. */
  statements: RowChange[][]
  /** The works in whose turn they were changed. */
  workIds: Set<string>
  /** What an undo must do outside the database. */
  lastSteps: (() => Promise<void>)[]
}

const current = new AsyncLocalStorage<Journal>()
const open = new Set<Journal>()

/** The journal of the call that is running. Work that a call leaves running has none once the call has returned. */
export function currentJournal(): Journal | undefined {
  const journal = current.getStore()
  return journal && open.has(journal) ? journal : undefined
}

export async function withJournal<T>(body: () => Promise<T>): Promise<[result: T, journal: Journal]> {
  const journal: Journal = { statements: [], workIds: new Set(), lastSteps: [] }
  open.add(journal)
  try {
    return [await current.run(journal, body), journal]
  } finally {
    open.delete(journal)
    // While it is on, it slows every promise of the process.
    if (open.size === 0) current.disable()
  }
}

/** Has `step` run if the present call is undone. It may call this again, for the undo of that. */
export const onUndo = (step: () => Promise<void>): void => void currentJournal()?.lastSteps.push(step)

/** Runs `body` in the transaction that `db` has open, and gives the rows that it changed. */
export async function notingRows<T>(db: Kysely<Tables>, body: () => Promise<T>): Promise<[T, Journal['statements']]> {
  await sql`
    CREATE TEMP TABLE IF NOT EXISTS journal (
      seq serial, statement text DEFAULT statement_timestamp(), table_name text, old_row json, new_row json
    ) ON COMMIT DELETE ROWS;
    SET LOCAL fubi.journal = 'on'`.execute(db)
  const result = await body()
  const { rows } = await sql<RowChange & { statement: string }>`
    SELECT statement, table_name AS "table", old_row AS before, new_row AS after FROM pg_temp.journal
    WHERE old_row::text IS DISTINCT FROM new_row::text ORDER BY seq`.execute(db)
  return [result, [...groupBy(rows, ({ statement }) => statement).values()]]
}

/** Whether every row ended as it began, as when a form is saved with nothing changed. */
export function changedNothing({ statements }: Journal): boolean {
  const side = (which: 'before' | 'after') =>
    statements
      .flat()
      .flatMap((change) => (change[which] ? change.table + JSON.stringify(change[which]) : []))
      .sort()
      .join()
  return side('before') === side('after')
}
