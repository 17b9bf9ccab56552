import { createHash } from 'node:crypto'
import { readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder, testPlatform } from '@tests/support/app'
import { openCli } from '@tests/support/cli'
import { createDatabase, runSql } from '@tests/support/database'
import { keepApp } from './keeper'

async function fingerprintOf(folder) {
  const hash = createHash('sha256')
  for (const name of (await readdir(folder, { recursive: true })).sort())
    hash.update(name).update(await readFile(join(folder, name)).catch(() => ''))
  return hash.digest('hex')
}

test('a cluster that will not start is left untouched, and the newest sound backup takes its place', async () => {
  const folder = join(await temporaryFolder(), 'Dropbox', '书房')
  const cli = await openCli({ folder })
  const fubi = (...args) => cli(...args, '--json')
  const { json: work, stderr } = await fubi('call', 'works.createSample', '{"language":"zh"}')
  expect(stderr).toMatch(/a folder that Dropbox syncs/)
  const { json: sound } = await fubi('backup')
  await truncate((await fubi('backup')).json.file, 1000)
  expect((await fubi('recover')).json.error.message).toMatch(/The library opens/)

  await writeFile(join(folder, 'postgres', 'global', 'pg_control'), Buffer.alloc(8192, 7))
  const before = await fingerprintOf(join(folder, 'postgres'))
  const { code, json } = await fubi('works')
  expect([code, json.error.code]).toEqual([1, 'library_unavailable'])
  expect(json.error.message).toMatch(/did not start: .*(control|incompatible).* `fubi recover` starts again/)
  expect(json.error.message).toContain(sound.createdAt)

  const { json: recovered } = await fubi('recover')
  expect(recovered.works).toEqual([{ id: work.id, title: '潮信', beside: false }])
  expect(await fingerprintOf(recovered.setAside)).toBe(before)
  expect((await fubi('restore', sound.file, '--dry-run')).json.present).toEqual([work.id])
  expect((await fubi('restore', sound.file, '--work', '潮信')).json.works).toMatchObject([{ beside: true }])
  expect(await fubi('verify')).toMatchObject({ code: 0, json: { problems: [] } })

  await rm(join(folder, 'postgres'), { recursive: true })
  expect((await fubi('works')).json.error.message).toMatch(/database is missing .* `fubi recover`/)
}, 120_000)

test('a database that is in other use, or is not UTF-8, is refused with the cause and left alone', async () => {
  async function refusal(databaseUrl) {
    const app = keepApp(testPlatform({ folder: await temporaryFolder(), databaseUrl }))
    onTestFinished(app.close)
    return app.failure()
  }
  const databaseUrl = await createDatabase()
  await runSql(databaseUrl, 'DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE invoices (id int)')
  expect(await refusal(databaseUrl)).toEqual({
    code: 'server_unfit',
    message: expect.stringMatching(/another program/),
    details: { why: 'server_taken' },
  })
  expect(await runSql(databaseUrl, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).toHaveLength(1)

  const ascii = `${new URL(databaseUrl).pathname.slice(1)}_ascii`
  await runSql(
    databaseUrl,
    `CREATE DATABASE ${ascii} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE_PROVIDER libc LOCALE 'C'`,
  )
  onTestFinished(() => runSql(databaseUrl, `DROP DATABASE ${ascii} WITH (FORCE)`))
  expect((await refusal(`${databaseUrl}_ascii`)).message).toMatch(/its encoding is SQL_ASCII/)
})
