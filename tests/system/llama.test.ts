import { expect, test } from 'vitest'
import { temporaryFolder } from '../support/app'
import { lacksLlama, startLlama } from '../support/llama'
import { runFubi } from '../support/processes'

const missing = lacksLlama()

async function sampleOnLlama(contextSize, protocol, ...flags) {
  const library = await temporaryFolder()
  const fubi = (...args) => runFubi(['--library', library, '--json', ...args])
  await fubi('call', 'works.createSample', '{"language":"zh"}')
  await fubi(
    'provider',
    'add',
    'llama',
    '--protocol',
    protocol,
    '--url',
    `${await startLlama(contextSize)}/v1`,
    '--model',
    'local',
    ...flags,
  )
  return fubi
}

const write = (fubi) => fubi('write', '潮信', '4', '--beats', '顾禾夜探坟地', '--accept')

async function expectCacheReads(fubi) {
  const [, { calls }] = (await fubi('runs', '潮信')).json
  expect(calls.length).toBeGreaterThanOrEqual(5)
  for (const { cachedTokens, inputTokens } of calls)
    expect([cachedTokens > 1024, cachedTokens < inputTokens]).toEqual([true, true])
}

test.skipIf(missing)("by OpenAI's protocol, a chapter is accepted, and every check reads the cache", async () => {
  const fubi = await sampleOnLlama(65_536, 'openai', '--preset', 'llamacpp')
  const { code, json } = await write(fubi)
  expect(json).toMatchObject({ state: 'accepted', reviews: Array(5).fill({ state: 'done' }) })
  expect(code).toBe(0)
  const { json: chapter } = await fubi('chapter', 'show', '潮信', '4')
  expect(chapter.status).toBe('accepted')
  expect(chapter.text.replace(/\s/g, '')).toBe(json.text.replace(/\s/g, ''))
  await expectCacheReads(fubi)
})

// At this endpoint llama.cpp enforces no schema, and the test model can write JSON only under one.
test.skipIf(missing)("by Anthropic's, a chapter is drafted, and every check reads the cache", async () => {
  const fubi = await sampleOnLlama(65_536, 'anthropic', '--preset', 'llamacpp')
  const { json } = await write(fubi)
  expect(json).toMatchObject({ state: 'passed', failure: null, text: expect.stringMatching(/\p{Script=Han}/u) })
  for (const { failure } of json.reviews) expect(failure?.code ?? 'bad_output').toBe('bad_output')
  await expectCacheReads(fubi)
})

test.skipIf(missing).each([
  ['openai', [], 'prompt_too_large'],
  ['anthropic', [], 'prompt_too_large'],
  ['openai', ['--preset', 'llamacpp'], 'over_window'],
])("by %s %j, a prompt past the server's context is named as the cause", async (protocol, flags, failure) => {
  const fubi = await sampleOnLlama(512, protocol, ...flags)
  const { code, json } = await fubi('write', '潮信', '4', '--beats', '顾禾夜探坟地')
  expect([code, json.state, json.failure.code]).toEqual([1, 'incomplete', failure])
})
