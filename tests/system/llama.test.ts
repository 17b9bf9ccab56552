import { expect, test } from 'vitest'
import { temporaryFolder } from '../support/app'
import { lacksLlama, startLlama } from '../support/llama'
import { runFubi } from '../support/processes'

const missing = lacksLlama()

async function sampleOnLlama(contextSize) {
  const library = await temporaryFolder()
  const fubi = (...args) => runFubi(['--library', library, '--json', ...args])
  await fubi('call', 'works.createSample', '{"language":"zh"}')
  await fubi(
    'provider',
    'add',
    'llama',
    '--protocol',
    'openai',
    '--url',
    `${await startLlama(contextSize)}/v1`,
    '--model',
    'local',
  )
  return fubi
}

test.skipIf(missing)('`fubi write --accept` completes against llama.cpp', async () => {
  const fubi = await sampleOnLlama(65_536)
  const { code, json } = await fubi('write', '潮信', '4', '--beats', '顾禾夜探坟地', '--accept')
  expect(json).toMatchObject({ state: 'accepted', reviews: Array(5).fill({ state: 'done' }) })
  expect(code).toBe(0)
  const { json: chapter } = await fubi('chapter', 'show', '潮信', '4')
  expect(chapter.status).toBe('accepted')
  expect(chapter.text.replace(/\s/g, '')).toBe(json.text.replace(/\s/g, ''))
})

test.skipIf(missing)("a prompt past the server's context is named as the cause", async () => {
  const fubi = await sampleOnLlama(512)
  const { code, json } = await fubi('write', '潮信', '4', '--beats', '顾禾夜探坟地')
  expect([code, json.state, json.failure.code]).toEqual([1, 'incomplete', 'prompt_too_large'])
})
