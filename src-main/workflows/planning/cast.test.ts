import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

const character = (name) => ({
  ...{ name, role: 'supporting', description: `${name}其人`, appearance: '', traits: [], speech: '', motive: '' },
  ...{ backstory: '', secret: '', ending: `${name}终于回乡`, relations: [] },
})

test('a large cast comes in batches, each told of those before, and a repeat is asked for again', async () => {
  const batches = [[...'一二三四五六'], [...'七八九一'], ['十']].map((names) => ({
    characters: names.map((each) => character(`阿${each}`)),
  }))
  const { call, workId, provider } = await openSample({ characters: batches, vetter: { conflicts: [] } })
  const quote = (count) => call('generate.quote', { workId, errand: { kind: 'cast', of: { count } } })
  expect((await quote(12)).calls).toBe(2 * (await quote(6)).calls)
  expect(await call('jobs.wait', await call('generate.cast', { workId, count: 10 }))).toMatchObject({
    state: 'done',
    done: 2,
  })
  const made = (await call('suggestions.list', { workId, sources: ['cast'] })).flatMap(({ suggestions }) => suggestions)
  expect(new Set(made.map(({ item }) => item.name)).size).toBe(10)
  const second = provider.requests.filter(({ agent }) => agent === 'characters')[1].prompt
  expect([second.includes('阿六其人'), second.includes('终于回乡')]).toEqual([true, false])
})

test('names that a reader could take for one in the bible, or for each other, are left out', async () => {
  const names = ['顾禾', '顾荷', '裴昭', '罗三', '小裴照', '沈砚舟', '林砚舟', '陆回'].map((name) => ({
    name,
    why: '',
  }))
  const { call, workId, provider } = await openSample({})
  provider.script.skill_names = { names }
  const offered = await call('generate.names', { workId, of: 'place' })
  expect(offered.names.map(({ name }) => name)).toEqual(['沈砚舟', '陆回'])
  expect(provider.requests[0].prompt).toContain('地点')
})

test("a skill's examples follow its prompt, and a mark that nothing fills refuses it", async () => {
  const { call, workId, provider } = await openSample({ writer: '好。' })
  const file = { name: 'couplet', genre: '仙侠', prompt: '写一副对联：{{brief}}', examples: ['海日生残夜'] }
  await call('skills.run', { workId, skill: (await call('skills.save', { file })).name, input: { brief: '潮' } })
  expect(provider.requests[0].prompt).toMatch(/写一副对联：潮[^]*海日生残夜/)
  await expect(call('skills.save', { file: { ...file, prompt: '{{topic}}' } })).rejects.toMatchObject({
    details: { why: 'unknown_mark' },
  })
})
