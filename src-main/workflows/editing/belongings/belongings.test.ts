import { expect, test } from 'vitest'
import { openTestApp } from '@tests/support/app'
import { belongings } from './belongings'

const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())

test('every column that names a chapter says what split, merge, move, trash and undo do to it', async () => {
  const { sql } = await openTestApp()
  const columns = await sql(`
    SELECT c.relname AS table, a.attname AS column, a.attinhcount > 0 AS inherited,
      ARRAY(SELECT attname::text FROM pg_index i JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)
        WHERE indrelid = c.oid AND indisprimary) AS key
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r' AND a.attnum > 0 AND NOT a.attisdropped
      AND (a.attname ~ 'chapter_ids?$' OR (a.attname <> 'work_id' AND EXISTS (
        SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid = 'chapters'::regclass AND a.attnum = ANY (conkey))))`)
  const own = columns.filter(({ table, inherited }) => !inherited || table === 'digests')
  const nameOf = ({ table, column }) => camel(`${table}.${column}`)
  expect(Object.keys(belongings).sort()).toEqual(own.map(nameOf).sort())

  for (const column of own) {
    const { split, merge, undo, key = ['id'] } = belongings[nameOf(column)]
    if (split === 'stays' && merge === 'stays') continue
    expect(undo, `${nameOf(column)} is changed, and so has to be undone`).not.toBe('nothing')
    if (column.table !== 'memories') expect([...key].sort(), nameOf(column)).toEqual(column.key.map(camel).sort())
  }
})
