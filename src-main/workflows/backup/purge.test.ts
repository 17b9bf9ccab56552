import { expect, test } from 'vitest'
import { fillEmptyTables, openPopulated, rowsIn } from '@tests/support/populated'

test('deleting a work for good leaves no row of it, and keeps the other work and what was spent', async () => {
  const { call, sql, databaseUrl, workId, ref } = await openPopulated()
  await call('preferences.set', { place: ref })
  const spent = await call('spending.totals')
  expect(spent.day.amounts.USD).toBeGreaterThan(0)
  await call('export.file', { workId, format: 'txt' })
  const { file } = await call('backups.create', { workId })
  await fillEmptyTables(databaseUrl, workId)
  await sql('DELETE FROM purged_calls')
  await expect(call('purge.work', { workId })).rejects.toThrow(/in the bin/)

  await call('works.setTrashed', { workId, trashed: true })
  const before = await rowsIn(databaseUrl)
  await call('purge.work', { workId })
  const { purged_calls: kept, jobs, ...after } = await rowsIn(databaseUrl)
  for (const [table, rows] of Object.entries(after))
    expect(rows, table).toEqual(before[table].filter((row) => !row.includes(workId)))
  expect(JSON.stringify([after, kept, jobs])).not.toMatch(/潮信|顾禾/)
  expect([kept.length, await call('spending.totals')]).toEqual([before.calls.length, spent])
  await expect(call('works.get', { workId })).rejects.toMatchObject({ code: 'not_found' })
  await expect(sql('DELETE FROM audit_log')).rejects.toThrow(/append-only/)

  expect((await call('backups.restore', { file })).works).toEqual([{ id: workId, title: '潮信', beside: false }])
  expect([await call('spending.totals'), await call('verify.run')]).toEqual([spent, { problems: [] }])
})
