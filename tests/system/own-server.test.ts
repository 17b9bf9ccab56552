import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { expect, onTestFinished, test } from 'vitest'
import { startServer } from '../../src-main/store/postgres/server'
import { temporaryFolder } from '../support/app'
import { filesHolding, lacksKeyring, startKeyring } from '../support/keyring'
import { debiansPostgres, startOwnServer } from '../support/own-server'
import { rowsIn, withConnection } from '../support/populated'
import { lacks } from '../support/prerequisites'
import { runFubi, serveFubi } from '../support/processes'

const missing = lacksKeyring() || lacks("Debian's postgresql-15", existsSync(debiansPostgres))

test.skipIf(missing)(
  'a library moves to PostgreSQL 15 and back row for row, and the password is in no file',
  async () => {
    const [library, env] = [await temporaryFolder(), await startKeyring()]
    const server = await startOwnServer(debiansPostgres, await temporaryFolder())
    onTestFinished(server.stop)
    const password = '口令 p@ss/w%rd:#?'
    await withConnection(server.administrator, (admin) => admin.query(`ALTER ROLE author PASSWORD '${password}'`))
    await withConnection(server.administrator, async (admin) => {
      await admin.query('ALTER SYSTEM SET fsync = off')
      await admin.query('SELECT pg_reload_conf()')
    })
    const url = `postgres://author@127.0.0.1:${server.connection.port}/fubi`

    let fubi = await serveFubi(library, { env })
    onTestFinished(() => fubi.stop())
    await fubi.call('works.createSample', { language: 'zh' })
    await expect(fubi.call('storage.move', { server: { url, password: 'wrong' } })).rejects.toThrow(
      /password authentication/,
    )
    await fubi.call('storage.move', { server: { url, password } })
    expect(await fubi.call('storage.status')).toMatchObject({ server: url, failure: null })
    expect(await fubi.call('safety.notices')).toEqual([{ kind: 'noFsync', detail: 'fsync' }])
    await fubi.stop()

    async function rowsAtHome() {
      const bundled = await startServer(library)
      return rowsIn(bundled.connection).finally(bundled.stop)
    }
    const rowsThere = () => rowsIn({ ...server.connection, password })
    expect(await rowsThere()).toEqual(await rowsAtHome())
    const noKeyring = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${library}/no-bus` }
    expect((await runFubi(['--library', library, '--json', 'works'], noKeyring)).json.error.code).toBe(
      'keychain_unavailable',
    )

    fubi = await serveFubi(library, { env })
    await fubi.call('works.create', { title: '在服务器上写的', language: 'zh' })
    await fubi.call('storage.move', { server: null })
    expect([(await fubi.call('works.list')).length, await fubi.call('verify.run')]).toEqual([2, { problems: [] }])
    await fubi.stop()
    expect(await rowsAtHome()).toEqual(await rowsThere())
    expect((await readdir(library)).filter((name) => name.startsWith('postgres'))).toHaveLength(2)
    for (const spelling of [password, encodeURIComponent(password)])
      expect(await filesHolding(library, spelling)).toEqual([])
  },
)
