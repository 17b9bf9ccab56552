import { sql, type RawBuilder } from 'kysely'
import type { Doc } from '@shared/prose/document'
import { newId } from '../../../store/ids'
import type { Trashed } from '../../../store/json-columns'
import type { Tables } from '../../../store/schema'
import type { Tx } from '../../../store/store'
import type { ChapterOrder } from '../../../story/manuscript/order'
import type { ChapterRef } from '../../../story/manuscript/texts'

/** Two chapters that are parted or joined, with the text that each has while they are apart. */
export interface ChapterPair {
  workId: string
  firstId: string
  secondId: string
  first: Doc
  second: Doc
  /** This split undoes a merge, or this merge a split. */
  undoing?: boolean
}

/** The rows that a rule acts on: in a split the first chapter's, and in a merge the second's. */
export interface Rows {
  table: string
  column: string
  key: readonly string[]
  /** Selects them. An undo leaves out those that it has put back itself. */
  where: RawBuilder<boolean>
  /** The other chapter. */
  toId: string
}

/** Rules run while both chapters are in the book, and before either text is written. */
export type Rule = (tx: Tx, pair: ChapterPair, rows: Rows) => Promise<unknown>

/** For rows that must outlive their chapter's stay in the trash. What `leave` returns is kept for `comeBack`. */
export interface TrashRule {
  leave: (tx: Tx, ref: ChapterRef, order: ChapterOrder, neighbourId: string) => Promise<Partial<Trashed>>
  comeBack: (tx: Tx, ref: ChapterRef, trashed: Trashed) => Promise<void>
}

type ColumnOf<Table extends keyof Tables> = keyof Tables[Table] & string

/** What each act does to the rows that name a chapter in one column. */
export type Belonging<Table extends keyof Tables = keyof Tables> = {
  /** `stays`: with the first half. */
  split: 'stays' | Rule
  /** `stays`: the second chapter's rows leave the book with it, and come back if the merge is undone. */
  merge: 'stays' | Rule
  /** Nothing names a chapter by its place, so a move changes no row. */
  move: 'follows'
  /** `follows`: the rows count for nothing while their chapter is in the trash. */
  trash: 'follows' | TrashRule
  /**
   * How a split or a merge is undone. `reverts` takes back what its rule did to each row, but for columns that were
   * changed since, and then has the opposite rule act on the rows that are new or changed. A rule given here does it instead.
   */
  undo: 'nothing' | 'reverts' | Record<'split' | 'merge', 'reverts' | Rule>
  /** Only these rows are the rules' to change. */
  only?: RawBuilder<boolean>
  /** Where rows are large, the columns that the rules change. Such a rule deletes no row. */
  changes?: readonly ColumnOf<Table>[]
  /** Columns that each write of the text sets anew, so that a change to them is not the author's. */
  derived?: readonly ColumnOf<Table>[]
  /** Columns that only a rename or a replacement changes in place. A row is still the same row after that. */
  reworded?: readonly ColumnOf<Table>[]
} & (Tables[Table] extends { id: string } ? { key?: undefined } : { key: readonly ColumnOf<Table>[] })

export const isList = (column: string): boolean => column.endsWith('Ids')

/** The rows go to the other chapter. A row that names a list of chapters names both. */
export const moves: Rule = (tx, _, { table, column, where, toId }) => {
  const named = sql.ref(column)
  const value = isList(column) ? sql`array_append(array_remove(${named}, ${toId}), ${toId})` : toId
  return sql`UPDATE ${sql.table(table)} SET ${named} = ${value} WHERE ${where}`.execute(tx.db)
}

/** Like `moves`, for the rows that meet a condition. */
export const movesIf =
  (condition: (pair: ChapterPair) => RawBuilder<unknown>): Rule =>
  (tx, pair, rows) =>
    moves(tx, pair, { ...rows, where: sql`${rows.where} AND (${condition(pair)})` })

/** The other chapter gets a copy of each row, unless it has one that says the same. */
export const copies: Rule = async (tx, _, { table, column, where, toId }) => {
  const [from, named] = [sql.table(table), sql.ref(column)]
  const content = (row: string) => sql`to_jsonb(${sql.ref(row)}) - 'id' - 'chapter_id'`
  const { rows } = await sql<{ row: { id?: string } }>`
    SELECT to_jsonb(own) AS row FROM ${from} own WHERE ${where} AND NOT EXISTS (
      SELECT FROM ${from} other WHERE other.${named} = ${toId} AND ${content('other')} = ${content('own')})
    ORDER BY to_jsonb(own) ->> 'id'`.execute(tx.db)
  if (rows.length === 0) return
  const made = rows.map(({ row }) => ({
    ...row,
    chapter_id: toId,
    id: row.id && newId(row.id.replace(/_\w{26}$/, '')),
  }))
  await sql`
    INSERT INTO ${from} SELECT * FROM jsonb_populate_recordset(NULL::${from}, ${JSON.stringify(made)})
    ON CONFLICT DO NOTHING`.execute(tx.db)
}
