import pg from 'pg'
import { continueIdsAfter } from './ids'
import type { Connection } from './link'

// What the database says of its own tables. Backups, restores and purges go by this, so that none can miss a table.

export const quoted = (name: string): string => pg.escapeIdentifier(name)
export const columnList = (columns: readonly string[]): string => columns.map(quoted).join(', ')

export interface Table {
  name: string
  /** Those that are stored, in order. */
  columns: string[]
  /** Those that take their values from a sequence of their own. */
  counters: string[]
}

export interface ForeignKey {
  name: string
  definition: string
  table: string
  columns: string[]
  parent: string
  parentColumns: string[]
  /** What becomes of a row whose parent goes: it goes too, it has `nulled` set to null, or the delete is refused. */
  onDelete: 'cascade' | 'null' | 'refuse'
  nulled: string[]
}

/** The column that says which work a row belongs to. A row without one, or with null there, is the whole library's. */
export function workColumnOf({ name, columns }: Pick<Table, 'name' | 'columns'>): string | undefined {
  return name === 'works' ? 'id' : columns.find((column) => column === 'work_id')
}

/** The tables of the current schema, but for the list of migrations. */
export async function tablesOf(connection: Connection): Promise<Table[]> {
  const { rows } = await connection.query<Table>(`
    SELECT c.relname AS name, array_agg(a.attname::text ORDER BY a.attnum) AS columns,
      coalesce(array_agg(a.attname::text) FILTER (WHERE a.attidentity <> '' OR a.atthasdef
        AND pg_get_serial_sequence(c.oid::regclass::text, a.attname) IS NOT NULL), '{}') AS counters
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = to_regnamespace(quote_ident(current_schema())) AND c.relkind = 'r'
      AND c.relname <> 'migrations' AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    GROUP BY c.relname ORDER BY c.relname`)
  return rows
}

const namesOf = (table: string, numbers: string) => `ARRAY(
  SELECT attname::text FROM unnest(${numbers}) WITH ORDINALITY AS n (attnum, place)
  JOIN pg_attribute a ON a.attrelid = ${table} AND a.attnum = n.attnum ORDER BY place)`

export async function foreignKeysOf(connection: Connection): Promise<ForeignKey[]> {
  const { rows } = await connection.query<ForeignKey>(`
    SELECT conname AS name, pg_get_constraintdef(k.oid) AS definition, child.relname AS "table", parent.relname AS parent,
      ${namesOf('conrelid', 'conkey')} AS columns, ${namesOf('confrelid', 'confkey')} AS "parentColumns",
      CASE confdeltype WHEN 'c' THEN 'cascade' WHEN 'n' THEN 'null' ELSE 'refuse' END AS "onDelete",
      ${namesOf('conrelid', 'coalesce(confdelsetcols, conkey)')} AS nulled
    FROM pg_constraint k JOIN pg_class child ON child.oid = conrelid JOIN pg_class parent ON parent.oid = confrelid
    WHERE contype = 'f' AND connamespace = to_regnamespace(quote_ident(current_schema())) ORDER BY k.oid`)
  return rows
}

/** The condition that a row of the key's table, as `child`, names a parent that is not there. */
export function isDangling({ columns, parent, parentColumns }: ForeignKey): string {
  const own = columns.map((column) => `child.${quoted(column)}`).join(', ')
  const theirs = parentColumns.map((column) => `parent.${quoted(column)}`).join(', ')
  return `(${own}) IS NOT NULL AND NOT EXISTS (SELECT FROM ONLY ${quoted(parent)} parent WHERE (${theirs}) = (${own}))`
}

/** Makes new ids sort after all that are stored, whatever the clock says. */
export async function continueIds(connection: Connection): Promise<void> {
  const { rows: tables } = await connection.query<{ name: string }>(`
    SELECT c.relname AS name FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'id'
    WHERE c.relnamespace = to_regnamespace(quote_ident(current_schema())) AND c.relkind = 'r' AND a.atttypid = 'text'::regtype`)
  const newest = tables.map(({ name }) => `SELECT max(id) AS id FROM ONLY ${quoted(name)}`)
  const { rows } = await connection.query<{ id: string | null }>(newest.join(' UNION ALL '))
  continueIdsAfter(rows.map(({ id }) => id).join(' '))
}
