import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openTestApp, temporaryFolder } from '@tests/support/app'
import { createDatabase, runSql } from '@tests/support/database'
import { copyInFormat, openPopulated, rowsIn } from '@tests/support/populated'
import { migrationNames } from '../../store/migrate'

test('a populated library of each earlier format is backed up and upgraded whole, and that backup restores', async () => {
  const source = await openPopulated()
  for (const [at, name] of migrationNames.slice(0, -1).entries()) {
    const databaseUrl = await createDatabase()
    const tables = await copyInFormat(source.databaseUrl, databaseUrl, at + 1)
    const before = await rowsIn(databaseUrl, tables)
    const upgraded = await openTestApp({ databaseUrl })
    expect(await rowsIn(databaseUrl, tables), name).toEqual(before)
    expect(await upgraded.call('verify.run'), name).toEqual({ problems: [] })

    const { backups } = await upgraded.call('backups.status')
    expect(backups).toMatchObject([{ reason: 'upgrade' }])
    const restored = await openTestApp()
    await restored.call('backups.restore', { file: backups[0].file })
    expect(await rowsIn(restored.databaseUrl, tables), name).toEqual(before)
    await Promise.all([upgraded.app.close(), restored.app.close()])
  }
}, 120_000)

test('an upgrade that fails, or whose backup fails, changes nothing', async () => {
  const [source, databaseUrl, folder] = [await openPopulated(), await createDatabase(), await temporaryFolder()]
  await copyInFormat(source.databaseUrl, databaseUrl, 3)
  await runSql(databaseUrl, 'CREATE TABLE purged_calls (in_the_way text)')
  const before = await rowsIn(databaseUrl)
  await expect(openTestApp({ databaseUrl })).rejects.toThrow(/"purged_calls" already exists/)
  expect(await rowsIn(databaseUrl)).toEqual(before)

  await runSql(databaseUrl, 'DROP TABLE purged_calls')
  await mkdir(folder, { recursive: true })
  await writeFile(join(folder, 'backups'), 'a file in the place of the folder')
  await expect(openTestApp({ databaseUrl, folder })).rejects.toMatchObject({ code: 'backup_failed' })
  expect(await runSql(databaseUrl, 'SELECT * FROM migrations')).toHaveLength(3)
})
