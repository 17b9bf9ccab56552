import { expect, test, vi } from 'vitest'
import { destinationOf, presetAt } from '@shared/presets'
import { estimateTokens } from '@shared/prose/text'
import { openSample } from '@tests/support/app'
import { startProxy } from '@tests/support/proxy'

const only = ({ id }) => [{ providerId: id, model: 'scripted' }]

test("an agent's chain is over the work's, which is over the default, and none runs on into another", async () => {
  const { call, ref, refs, workId, provider, addProvider } = await openSample({})
  const ofWork = await addProvider({ writer: (reply) => reply.error(401, {}) }, { name: 'Work' })
  const ofAgent = await addProvider({}, { name: 'Agent' })
  for (const tier of ['writer', 'light']) await call('providers.setChain', { tier, workId, chain: only(ofWork) })
  await call('providers.setAgentChain', { agent: 'pace', chain: only(ofAgent) })
  expect((await call('drafts.write', ref)).failure.code).toBe('bad_key')
  await call('review.check', refs[0])
  expect([provider, ofWork, ofAgent].map(({ agents }) => agents())).toEqual([
    ['continuity', 'extractor', 'threads'],
    ['style', 'writer'],
    ['pace'],
  ])

  await call('review.check', { ...refs[1], economy: true })
  expect([provider.requests.at(-1).agent, ofAgent.agents()]).toEqual(['economy', ['pace', 'pace']])
  await expect(call('providers.remove', { providerId: ofWork.id })).rejects.toMatchObject({ code: 'provider_in_use' })
  await call('providers.setChain', { tier: 'writer', workId, chain: [] })
  expect((await call('drafts.write', ref)).state).toBe('draft')
})

test('a refusal is not taken to the next model', async () => {
  const { call, ref, addProvider } = await openSample({
    writer: (reply) => reply.delta({ refusal: 'No.' }).then(() => reply.finish()),
  })
  const spare = await addProvider({}, { name: 'Spare', fallback: true })
  expect([(await call('drafts.write', ref)).failure.code, spare.requests]).toEqual(['refused', []])
})

test('a provider that keeps failing is left alone, its fallback is named, and it is tried again after a rest', async () => {
  const timing = { backoffMs: 1, breakerRestMs: 1500 }
  const { call, ref, provider, addProvider } = await openSample({ writer: (reply) => reply.error(503, {}) }, { timing })
  const codes = []
  for (let at = 0; at < 4; at++) codes.push((await call('drafts.write', ref)).failure.code)
  expect(codes).toEqual(['provider_down', 'provider_down', 'provider_down', 'provider_paused'])
  await addProvider({}, { name: 'Spare', fallback: true })
  const { id: candidateId } = await call('drafts.write', ref)
  expect([(await call('spending.ofDraft', { ...ref, candidateId })).fellBack, provider.requests.length]).toEqual([
    true,
    9,
  ])

  provider.script.writer = '好了。'
  await vi.waitFor(async () => expect((await call('drafts.write', ref)).text).toBe('好了。'), {
    timeout: 5000,
    interval: 300,
  })
})

test('five calls that are each turned away twice do not trip the breaker', async () => {
  const { call, refs, provider } = await openSample({})
  const busy = (reply) => reply.error(429, {})
  for (const [agent, answer] of Object.entries(provider.script)) provider.script[agent] = [busy, busy, answer]
  expect((await call('review.check', refs[0])).reviews).toMatchObject(Array(5).fill({ state: 'done' }))
})

test('a provider gets no more calls at once than its limit, and stopping frees those that wait', async () => {
  const { call, refs, addProvider } = await openSample()
  const provider = await addProvider({}, { callsAtOnce: 2 })
  for (const agent of Object.keys(provider.script)) provider.script[agent] = (reply) => reply.text(' ')
  const checking = call('review.check', refs[0])
  await vi.waitFor(() => expect(provider.requests).toHaveLength(2), 5000)
  await new Promise((resolve) => setTimeout(resolve, 200))
  await call('drafts.stop', refs[0])
  expect([(await checking).state, provider.requests.length]).toEqual(['draft', 2])
})

test('a prompt is refitted to the window that a local server reports, or refused before it is sent', async () => {
  const { call, ref, workId, addProvider } = await openSample()
  const provider = await addProvider({}, { preset: 'ollama' })
  const load = (context_length) =>
    (provider.pages['/api/ps'] = { models: [{ name: 'scripted:latest', context_length }] })
  const { tokens, items } = await call('context.preview', ref)
  const { chapterLength } = await call('works.get', { workId })

  load(tokens + chapterLength - 200)
  expect((await call('drafts.write', ref)).state).toBe('draft')
  expect(estimateTokens(provider.requests[0].prompt)).toBeLessThanOrEqual(tokens - 190)
  expect(provider.requests[0].prompt).toContain(items.find(({ kind }) => kind === 'previous').text)
  expect((await call('spending.quote', { workId, chapterIds: [ref.chapterId] })).refitted).toBe(true)

  load(chapterLength + 500)
  await call('providers.setModel', { providerId: provider.id, model: 'scripted', price: null, window: 100_000 })
  expect([(await call('drafts.write', ref)).failure.code, provider.requests.length]).toEqual(['over_window', 1])
})

test("a provider's own proxy carries its calls, and no other's", async () => {
  const proxy = await startProxy()
  const { call, ref, addProvider } = await openSample()
  const provider = await addProvider({}, { proxy: proxy.url })
  const direct = await addProvider({}, { name: 'Direct' })
  expect((await call('drafts.write', ref)).state).toBe('draft')
  await call('providers.test', { providerId: direct.id })
  proxy.close()
  expect(proxy.hosts).toEqual([new URL(provider.url).host])
})

test('the address picks the preset, and says where the text goes', () => {
  expect(['https://api.deepseek.com/v1', 'http://127.0.0.1:11434/v1', 'https://relay.test'].map(presetAt)).toEqual([
    'deepseek',
    'ollama',
    null,
  ])
  expect(
    [
      { preset: 'deepseek', url: 'https://api.deepseek.com' },
      { preset: 'ollama', url: 'http://[::1]:1/v1' },
      { preset: 'ollama', url: 'https://localhost.test/v1' },
      { preset: 'newapi', url: 'http://localhost:3000/v1' },
    ].map(destinationOf),
  ).toEqual(['china', 'machine', 'onward', 'onward'])
})

test("a change of a provider's currency restates the author's prices, so that a call costs the same", async () => {
  const { call, provider } = await openSample({})
  const price = { input: 2, output: 10, cacheRead: 0, cacheWrite: null }
  await call('providers.setModel', { ...only(provider)[0], price, window: 9000 })
  await call('providers.update', {
    providerId: provider.id,
    name: 'Local',
    url: provider.url,
    model: 'scripted',
    currency: 'CNY',
  })
  expect((await call('providers.models'))[0].own).toEqual({
    price: { input: 14.4, output: 72, cacheRead: 0, cacheWrite: null },
    window: 9000,
  })
})
