import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { openTestStore } from '@tests/support/database'

const scalars = {
  text: 'string',
  int4: 'number',
  float8: 'number',
  bool: 'boolean',
  timestamptz: 'string',
  bytea: 'Buffer',
  _text: 'string[]',
}
const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())

function typeOf({ column, type, nullable, generated, rule }) {
  const orNull = nullable ? ' | null' : ''
  const inserted = `string${orNull}${generated ? ' | undefined' : ''}`
  if (type.startsWith('json'))
    return `ColumnType<JsonColumns['${camel(column)}']${orNull}, ${inserted}, string${orNull}>`
  const allowed = rule?.includes(' = ') && rule.match(/'\w+'(?=::text)/g)
  const value = (allowed ? allowed.join(' | ') : scalars[type]) + orNull
  return generated ? `Generated<${value}>` : value
}

test('the table types are those of the migrated database (`npm run schema-types` rewrites them)', async () => {
  const store = await openTestStore()
  const { rows } = await sql`
    SELECT c.relname AS "table", a.attname AS "column", t.typname AS type, NOT a.attnotnull AS nullable,
      a.atthasdef OR a.attidentity <> '' AS generated,
      (SELECT pg_get_constraintdef(k.oid) FROM pg_constraint k
        WHERE k.conrelid = c.oid AND k.contype = 'c' AND k.conkey = ARRAY[a.attnum]) AS rule
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_type t ON t.oid = a.atttypid
    WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r' AND a.attnum > 0 AND NOT a.attisdropped
    ORDER BY c.relname, a.attnum`.execute(store.db)

  const tables = [...new Set(rows.map((row) => row.table))].map((table) => {
    const columns = rows.filter((row) => row.table === table).map((row) => `    ${camel(row.column)}: ${typeOf(row)}\n`)
    return `  ${camel(table)}: {\n${columns.join('')}  }\n`
  })
  await expect(`// Written from the migrated database by \`npm run schema-types\`.
import type { ColumnType, Generated } from 'kysely'
import type { JsonColumns } from './json-columns'

export interface Tables {
${tables.join('')}}
`).toMatchFileSnapshot('./schema.ts')
})
