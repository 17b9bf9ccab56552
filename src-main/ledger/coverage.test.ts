import { expect, test } from 'vitest'
import { openPopulated } from '@tests/support/populated'
import { coverage, currentVersion } from './coverage'

const tablesOf = {
  run: ['runs', 'frozen_contexts'],
  call: ['calls', 'call_ends'],
  receipt: ['receipts'],
  runEnd: ['run_ends'],
  qualityResult: ['quality_results'],
  decision: ['decisions'],
  auditLine: ['audit_log'],
}
const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())

test('new hashes cover every column of the ledger, and a column that is added later breaks none', async () => {
  const { call, sql } = await openPopulated()
  for (const [kind, tables] of Object.entries(tablesOf)) {
    const rows = await sql(
      `SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public' AND table_name = ANY ($1)`,
      [tables],
    )
    const columns = rows.flatMap(({ table_name: table, column_name: column }) => {
      if (table === 'frozen_contexts') return { hash: 'contextHash', run_id: 'id' }[column] ?? camel(column)
      return ['hash', 'hash_version'].includes(column) ? [] : camel(column)
    })
    expect(new Set(coverage[currentVersion][kind]), kind).toEqual(new Set(columns))
  }

  for (const table of Object.values(tablesOf).flat()) await sql(`ALTER TABLE ${table} ADD later text DEFAULT 'x'`)
  expect(await call('verify.run')).toEqual({ problems: [] })
})

test('a row that claims another version does not verify', async () => {
  const { call, sql } = await openPopulated()
  for (const table of ['receipts', 'run_ends', 'decisions', 'audit_log']) {
    await sql(`ALTER TABLE ${table} ALTER hash_version TYPE integer USING 0`)
    expect((await call('verify.run')).problems, table).not.toEqual([])
    await sql(`ALTER TABLE ${table} ALTER hash_version TYPE integer USING ${currentVersion}`)
  }
})
