import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

async function openPlanned(script) {
  const fubi = await openSample(script)
  const { call, workId } = fubi
  const { id: subject } = (await call('bible.entries', { workId })).find(({ name }) => name === '裴照')
  await call('facts.record', { workId, subject, field: 'secret', value: '他是塘工的遗腹子', since: null })
  await call('plans.set', { workId, part: 'story', text: '末了海塘决口' })
  const [{ id: threadId }] = await call('threads.board', { workId })
  await call('threads.update', { workId, threadId, payoff: '簿子是死人写的' })
  const lastPrompt = () => fubi.provider.requests.at(-1).prompt
  return { ...fubi, sent: (all) => all.map((words) => lastPrompt().includes(words)) }
}

test('Talk reads the plan, the secrets and later chapters only when told to, and forgets those replies after', async () => {
  const { call, refs, sent } = await openPlanned({
    writer: ['甲答', '乙答', '丙答[[她用左手端碗，洒了半襟。]]', '丁答'],
  })
  const ask = (reach) => call('talk.ask', { ...refs[1], question: '裴照是谁？', ...reach })
  const hidden = ['遗腹子', '海塘决口', '簿子是死人写的', '她用左手端碗']
  await ask({})
  expect(sent(hidden)).toEqual([false, false, false, false])
  await ask({ withPlan: true })
  expect(sent([...hidden, '甲答'])).toEqual([true, true, true, false, true])
  const { citations } = await ask({ wholeBook: true })
  expect([...sent(['遗腹子', '她用左手端碗', '乙答']), citations[0].position]).toEqual([false, true, false, 3])
  await ask({})
  expect(sent([...hidden, '甲答', '乙答', '丙答'])).toEqual([false, false, false, false, true, false, false])
})

test('the outliner reads the secrets only when told to', async () => {
  const { call, workId, sent } = await openPlanned({ outliner: { departure: '', chapters: [] } })
  await call('generate.outline', { workId, from: 5, count: 1 })
  expect(sent(['遗腹子', '海塘决口'])).toEqual([false, true])
  await call('generate.outline', { workId, from: 5, count: 1, withSecrets: true })
  expect(sent(['遗腹子', '海塘决口'])).toEqual([true, true])
})

test("an outline that speaks of an ending does not bring a character's own", async () => {
  const { call, workId, sent } = await openPlanned({ outliner: { departure: '', chapters: [] } })
  const { id: subject } = (await call('bible.entries', { workId })).find(({ name }) => name === '顾禾')
  await call('facts.record', { workId, subject, field: 'arcEnd', value: '葬身大潮', since: null })
  await call('plans.set', { workId, part: 'story', text: '开端：顾禾的师父失踪。\n结局：真相大白。' })
  for (const withSecrets of [false, true]) {
    await call('generate.outline', { workId, from: 5, count: 1, withSecrets })
    expect(sent(['真相大白', '葬身大潮'])).toEqual([true, withSecrets])
  }
})

test('three versions are asked for in three ways, and taking one discards the others', async () => {
  const { call, ref, type, provider } = await openSample({ writer: ['灯灭了。', '灯暗了。', '灯熄了。'] })
  await type(ref, '灯没了。')
  const versions = await call('help.ask', { ...ref, action: 'expand', passage: { quote: '灯没了。' }, takes: 3 })
  expect(new Set(provider.requests.map(({ prompt }) => prompt)).size).toBe(3)
  expect(provider.requests[0].prompt).toContain('154')
  await call('help.take', { ...ref, candidateId: versions[1].id })
  expect([await call('help.list', ref), (await call('chapters.text', ref)).plain]).toEqual([[], versions[1].text])
})

test('the work says how many digests are sent', async () => {
  const { call, ref, workId } = await openSample()
  const digests = async () => (await call('context.preview', ref)).items.filter(({ kind }) => kind === 'digest').length
  expect(await digests()).toBe(3)
  await call('works.update', { workId, recentChapters: 1 })
  expect(await digests()).toBe(1)
})
