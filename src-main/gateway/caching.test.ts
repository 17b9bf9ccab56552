import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { answers } from '@tests/support/fourth-chapter'
import { quietAnswers } from '@tests/support/provider'

async function drafted(fields, script = answers) {
  const fubi = await openSample(undefined, { timing: { backoffMs: 5 } })
  const provider = await fubi.addProvider(script, fields)
  const subject = { ...fubi.ref, candidateId: (await fubi.call('drafts.write', fubi.ref)).id }
  return { ...fubi, provider, subject }
}

test('one check goes ahead, and the others start together once it has begun to answer', async () => {
  const { call, provider, subject } = await drafted()
  const asked = []
  for (const [agent, answer] of Object.entries(quietAnswers)) {
    provider.script[agent] = async (reply) => {
      await sleep(200)
      asked.push(provider.requests.length - 1)
      await reply.text(' ')
      while (provider.requests.length < 6) await sleep(10)
      await reply.say(answer)
    }
  }
  await call('review.check', subject)
  expect([asked[0], asked.at(-1)]).toEqual([1, 5])
})

test.each([
  [{ protocol: 'anthropic', preset: 'anthropic' }, 'cache_control'],
  [{ preset: 'openai', model: 'gpt-5.6' }, 'prompt_cache_breakpoint'],
  [{ preset: 'openrouter', model: 'anthropic/claude-sonnet-4.5' }, 'cache_control'],
])(
  '%o gets marks at the ends of the prefixes that the checks share with the writer and each other',
  async (fields, mark) => {
    const { call, provider, subject } = await drafted(fields)
    expect((await call('review.check', subject)).reviews).toMatchObject(Array(5).fill({ state: 'done' }))
    const [writer, ...checks] = provider.requests.map(({ body }) => body.messages.at(-1).content)
    expect(provider.requests.map(({ schema }) => schema)).toEqual(Array(6).fill(undefined))
    const lastCommon = writer.findLast(({ text }) => checks[0].some((block) => block.text === text))
    expect(lastCommon).toHaveProperty(mark)
    for (const blocks of checks) {
      expect(blocks.filter((block) => block[mark])).toEqual(expect.arrayContaining([lastCommon, blocks.at(-3)]))
      expect(blocks.at(-1)[mark]).toBeUndefined()
    }
  },
)

test("checks of the author's own text share one schema, and an answer to the wrong part is asked for again", async () => {
  const { call, addProvider, refs } = await openSample()
  const provider = await addProvider({ pace: [quietAnswers.style, quietAnswers.pace] }, { protocol: 'gemini' })
  expect((await call('review.check', refs[2])).reviews).toMatchObject(Array(5).fill({ state: 'done' }))
  expect(provider.requests.filter(({ schema }) => schema.properties.answer)).toHaveLength(5)
  expect(Object.keys(provider.requests.findLast(({ agent }) => agent === 'pace').schema.properties)).toContain(
    'tension',
  )
})

test('a provider with only JSON mode gets each schema after the shared prefix', async () => {
  const { call, provider, subject } = await drafted({ preset: 'deepseek' })
  await call('review.check', subject)
  expect(
    provider.requests.slice(1).map(({ body, prompt }) => [body.response_format.type, /JSON Schema:\n.*$/.test(prompt)]),
  ).toEqual(Array(5).fill(['json_object', true]))
})

test("economy mode finds in one call what five do, and a work's own setting holds at accept", async () => {
  const { call, provider, subject, workId, ref } = await drafted()
  const gist = ({ findings, proposals }) => [
    findings.map(({ quote }) => quote).sort(),
    proposals.map(({ change }) => JSON.stringify(change)).sort(),
  ]
  const byFive = await call('review.check', subject)
  await call('works.update', { workId, economy: true })
  const second = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  provider.requests.length = 0
  await expect(call('review.accept', { ...second, commandId: 'c' })).rejects.toMatchObject({ code: 'blocked' })
  expect(gist(await call('review.get', second))).toEqual(gist(byFive))
  expect(provider.agents()).toEqual(['economy'])
})

test("where a schema would lose the writer's cache, the economy call spells it out, and enforces it after a slip", async () => {
  const { call, provider, subject } = await drafted({ preset: 'openai' }, { economy: [{ style: {} }, quietAnswers] })
  expect((await call('review.check', { ...subject, economy: true })).state).toBe('passed')
  expect(provider.requests.map(({ body }) => body.response_format?.type)).toEqual([
    undefined,
    'json_object',
    'json_schema',
  ])
})
