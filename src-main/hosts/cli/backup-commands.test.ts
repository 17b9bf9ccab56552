import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '@tests/support/app'
import { openCli } from '@tests/support/cli'
import { createDatabase, runSql } from '@tests/support/database'

test('a command makes the daily backup once the library is a day old, and `verify` fails on a breach', async () => {
  const [folder, databaseUrl] = [await temporaryFolder(), await createDatabase()]
  const cli = await openCli({ folder, databaseUrl })
  const fubi = (...args) => cli(...args, '--json')
  const backups = () => readdir(join(folder, 'backups')).catch(() => [])
  await fubi('call', 'works.createSample', '{"language":"zh"}')
  expect(await backups()).toEqual([])

  await runSql(databaseUrl, `UPDATE works SET created_at = now() - interval '25 hours'`)
  await runSql(databaseUrl, 'DELETE FROM attributions')
  const { code, json } = await fubi('verify')
  expect([code, json.problems[0]]).toEqual([1, expect.stringMatching(/^潮信: version_\w+ has no attribution/)])
  await fubi('works')
  expect(await backups()).toEqual([expect.stringMatching(/-daily-/)])
})
