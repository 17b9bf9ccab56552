import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { languages } from '@shared/prose/text'
import { reviewerAgents } from '../workflows/review/reviewers'
import { templateOf } from './prompts'
import { builtInAgents } from './registry'

async function drafting(script = {}) {
  const fubi = await openSample(script)
  async function draft() {
    await fubi.call('drafts.write', fubi.ref)
    return fubi.provider.requests.at(-1)
  }
  return { ...fubi, draft }
}

test('every declared agent has a name of its own, and a prompt in each language', () => {
  const agents = [...builtInAgents, ...reviewerAgents]
  expect(new Set(agents.map(({ name }) => name)).size).toBe(agents.length)
  for (const agent of agents) for (const language of languages) expect(templateOf(agent, language)).not.toBe('')
})

test('a prompt is edited, used, named in the ledger and rolled back', async () => {
  const { call, sql, draft } = await drafting()
  const shipped = (await draft()).prompt
  const name = 'writer'
  await call('agents.save', { name, prompts: { zh: '用白描写{{heading}}。' }, note: '白描' })
  await call('agents.save', { name, prompts: { zh: '还没想好。' }, activate: false })
  expect((await draft()).prompt).toMatch(/用白描写第四章/)
  expect(await call('agents.versions', { name })).toMatchObject([
    { version: 2, active: false },
    { version: 1, active: true, note: '白描', prompts: { en: templateOf({ name }, 'en') } },
    { version: 0, active: false },
  ])
  await call('agents.activate', { name, version: 0 })
  expect((await draft()).prompt).toBe(shipped)
  const calls = await sql('SELECT prompt_version FROM calls ORDER BY id')
  expect(calls.map(({ prompt_version }) => prompt_version.startsWith('v1:'))).toEqual([false, true, false])

  await expect(call('agents.save', { name, prompts: { zh: '{{key}}' } })).rejects.toMatchObject({ code: 'bad_prompt' })
  await expect(call('agents.activate', { name, version: 9 })).rejects.toMatchObject({ code: 'not_found' })
  await expect(sql('UPDATE agent_versions SET active = true')).rejects.toThrow('one_active_version')
  await expect(sql(`UPDATE agent_versions SET agent_prompts = '{}'`)).rejects.toThrow('append-only')
})

test("an agent's tier, budget and time limit hold", async () => {
  const { call, sql, draft, ref, provider } = await drafting()
  const set = (settings) => call('agents.save', { name: 'writer', settings: { tier: 'light', ...settings } })
  const { tokens } = await call('context.preview', ref)
  const whole = (await draft()).prompt

  await set({ budget: tokens - 200 })
  expect((await draft()).prompt.length).toBeLessThan(whole.length - 150)
  expect((await sql('SELECT tier FROM calls ORDER BY id')).at(-1)).toEqual({ tier: 'light' })

  await set({ budget: 500 })
  const sent = provider.requests.length
  expect(await call('drafts.write', ref).catch((failure) => ({ failure }))).toMatchObject({
    failure: { code: 'over_budget' },
  })
  expect(provider.requests).toHaveLength(sent)

  await set({ timeoutSeconds: 1 })
  provider.script.writer = (reply) => reply.text('灯还亮着。')
  expect(await call('drafts.write', ref)).toMatchObject({ text: '灯还亮着。', failure: { code: 'too_slow' } })
})

test.each([
  ['openai', { reasoning_effort: 'low' }],
  ['anthropic', { output_config: { effort: 'low' } }],
  ['gemini', { generationConfig: { thinkingConfig: { thinkingLevel: 'LOW' } } }],
])('thinking reaches %s only once it is set', async (protocol, field) => {
  const { call, ref, addProvider } = await openSample()
  const { requests } = await addProvider({}, { protocol })
  await call('drafts.write', ref)
  await call('agents.save', { name: 'writer', settings: { tier: 'writer', thinking: 'low' } })
  await call('drafts.write', ref)
  expect(requests[0].body).not.toMatchObject(field)
  expect(requests[1].body).toMatchObject(field)
})
