import { execFileSync } from 'node:child_process'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../support/app'
import { findProgram, lacks } from '../support/prerequisites'
import { runFubi } from '../support/processes'
import { startProvider } from '../support/provider'

const missing = lacks('gnome-keyring and dbus', findProgram('gnome-keyring-daemon') && findProgram('dbus-daemon'))
const secret = 'sk-kept-in-the-keyring'

/** A session bus and an unlocked keyring of this test's own, as the environment that reaches them. */
async function startKeyring() {
  const home = await temporaryFolder()
  const own = { HOME: home, XDG_RUNTIME_DIR: home, XDG_DATA_HOME: home }
  const options = { env: { ...process.env, ...own }, encoding: 'utf8' }
  const [address, pid] = execFileSync(
    'dbus-daemon',
    ['--session', '--fork', '--print-address=1', '--print-pid=1'],
    options,
  ).split('\n')
  // The keyring ends with its bus.
  onTestFinished(() => process.kill(Number(pid)))
  const env = { ...own, DBUS_SESSION_BUS_ADDRESS: address }
  execFileSync('gnome-keyring-daemon', ['--unlock', '--components=secrets'], {
    env: { ...process.env, ...env },
    input: 'pw',
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  return env
}

async function setUp(env) {
  const library = await temporaryFolder()
  const provider = await startProvider()
  onTestFinished(provider.close)
  const call = async (method, input = {}) =>
    (await runFubi(['--library', library, '--json', 'call', method, JSON.stringify(input)], env)).json
  const added = await call('providers.add', {
    name: 'Paid',
    protocol: 'openai',
    url: provider.url,
    model: 'm',
    key: { source: 'keychain', secret },
  })
  return { library, provider, call, added }
}

test.skipIf(missing)(
  'a key lives in the keyring from one start to the next, and in no file of the library',
  async () => {
    const env = await startKeyring()
    const { library, provider, call, added } = await setUp(env)
    const inKeyring = () =>
      execFileSync(
        process.execPath,
        ['-e', `require('@github/keytar').getPassword('Fubi', '${added.id}').then(console.log)`],
        {
          env: { ...process.env, ...env, NO_COLOR: '1', FORCE_COLOR: '0' },
          encoding: 'utf8',
        },
      ).trim()
    await call('providers.test', { providerId: added.id })
    expect([provider.requests[0].headers.authorization, inKeyring()]).toEqual([`Bearer ${secret}`, secret])
    expect(JSON.stringify(await call('providers.list'))).not.toContain(secret)
    for (const entry of await readdir(library, { recursive: true, withFileTypes: true })) {
      if (entry.isFile())
        expect((await readFile(join(entry.parentPath, entry.name))).includes(secret), entry.name).toBe(false)
    }

    await call('providers.remove', { providerId: added.id })
    expect(inKeyring()).toBe('null')
  },
)

test.skipIf(missing)('with no keyring, the provider is refused with the cause', async () => {
  const { call, added } = await setUp({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${await temporaryFolder()}/no-bus` })
  expect(added.error.code).toBe('keychain_unavailable')
  expect((await call('providers.list')).providers).toEqual([])
})
