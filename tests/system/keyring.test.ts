import { execFileSync } from 'node:child_process'
import { basename } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../support/app'
import { filesHolding, lacksKeyring, startKeyring } from '../support/keyring'
import { runFubi } from '../support/processes'
import { startProvider } from '../support/provider'

const missing = lacksKeyring()
const secret = 'sk-kept-in-the-keyring'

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
  'a key lives in the keyring from one start to the next, and in no file of the library, its backups or its logs',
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

    // Some providers quote a key that they refuse.
    provider.script.writer = (reply) => reply.error(401, { message: `Incorrect API key provided: ${secret}` })
    const { id: workId } = await call('works.createSample', { language: 'zh' })
    const [{ id: chapterId }] = await call('chapters.list', { workId })
    expect(JSON.stringify(await call('drafts.write', { workId, chapterId }))).toContain('Incorrect API key')
    const { file } = await call('backups.create')
    expect(await filesHolding(library, secret)).toEqual([])
    expect(await filesHolding(library, '<material'), 'the search reaches the prompts').toContain(basename(file))

    await call('providers.remove', { providerId: added.id })
    expect(inKeyring()).toBe('null')
  },
)

test.skipIf(missing)('with no keyring, the provider is refused with the cause', async () => {
  const { call, added } = await setUp({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${await temporaryFolder()}/no-bus` })
  expect(added.error.code).toBe('keychain_unavailable')
  expect((await call('providers.list')).providers).toEqual([])
})
