import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { MessageChannel } from 'node:worker_threads'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { protocols } from '@shared/presets'
import { openSample } from '@tests/support/app'
import { startProxy } from '@tests/support/proxy'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

async function throughTheDesktop() {
  const { answerFetch, relayedFetch } = await import('../hosts/desktop/relayed-fetch')
  return relayedFetch((request) => {
    const { port1, port2 } = new MessageChannel()
    void answerFetch(fetch, structuredClone(request), port2)
    return port1
  })
}

describe.each(['directly', "by the desktop's relay", 'by a proxy'])('%s', (way) => {
  async function open() {
    const fubi = await openSample(undefined, way.includes('relay') ? { fetch: await throughTheDesktop() } : {})
    const proxy = way.includes('proxy') ? await startProxy() : undefined
    if (proxy) onTestFinished(proxy.close)
    async function use(protocol, writer) {
      const provider = await fubi.addProvider({ writer }, { name: protocol, protocol, proxy: proxy?.url })
      await fubi.call('providers.setChain', { tier: 'writer', chain: [{ providerId: provider.id, model: 'scripted' }] })
    }
    return { ...fubi, use }
  }

  test('Stop ends a stream that sends only keep-alives, and hangs up, after a garbage collection too', async () => {
    const { call, ref, use } = await open()
    for (const protocol of protocols) {
      let hungUp
      await use(protocol, async (reply) => {
        await reply.text('写到一半')
        const timer = setInterval(() => reply.write(': keep-alive\n\n'), 20)
        hungUp = once(reply.response, 'close').then(() => clearInterval(timer))
      })
      const writing = call('drafts.write', ref)
      await vi.waitFor(() => expect(hungUp).toBeDefined(), 10_000)
      for (let round = 0; round < 3; round++) await sleep(50).then(collectGarbage)
      const stopped = Promise.all([call('drafts.stop', ref), hungUp]).then(() => 'stopped')
      expect(await Promise.race([stopped, sleep(5000, 'still running')]), protocol).toBe('stopped')
      expect(await writing).toMatchObject({ text: '写到一半', failure: { code: 'cancelled' } })
    }
  })

  test('a redirect is not followed', async () => {
    const { call, ref, use, addProvider } = await open()
    const other = await addProvider({}, { name: 'Other' })
    for (const protocol of protocols) {
      await use(protocol, (reply) => reply.response.writeHead(307, { location: `${other.url}/chat/completions` }).end())
      expect((await call('drafts.write', ref)).failure.code).toBe('provider_down')
    }
    expect(other.requests).toEqual([])
  })
})
