import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { character, outlined, saltRoad } from '@tests/support/planning'

async function openPlanning(script) {
  const fubi = await openSample({ ...saltRoad, vetter: { conflicts: [] }, ...script })
  const { call, workId } = fubi
  return {
    ...fubi,
    waiting: async () => (await call('suggestions.list', { workId })).flatMap(({ suggestions }) => suggestions),
    take: (chosen, more) => call('suggestions.confirm', { workId, ids: chosen.map(({ id }) => id), ...more }),
  }
}

test.each(['together', 'one by one'])('relations follow a suggested character to a new name, taken %s', async (way) => {
  const { call, workId, waiting, take } = await openPlanning()
  await call('generate.characters', { workId, count: 2 })
  const [first, second] = await waiting()
  if (way !== 'together') await take([first])
  await call('suggestions.revise', { workId, suggestionId: second.id, item: { ...second.item, name: '阿桑' } })
  await take(await waiting())
  expect((await call('bible.export', { workId })).relations).toContainEqual(
    expect.objectContaining({ from: '沈砚', to: '阿桑' }),
  )
})

test('a relation that cannot be stored is said to be so beforehand', async () => {
  const { call, workId, waiting } = await openPlanning()
  await call('generate.characters', { workId, count: 2 })
  const [first, second] = await waiting()
  await call('suggestions.decline', { workId, ids: [second.id] })
  expect([first.strangers, (await waiting())[0].strangers]).toEqual([[], ['阿棠']])
})

test("a plan replaces the author's own title only when told to, and a model's title with notice", async () => {
  const { call, workId, ref, provider, waiting, take } = await openPlanning()
  const title = async () => (await call('chapters.list', { workId }))[3].title
  async function replan(suggested) {
    provider.script.outliner = { departure: '', chapters: [outlined(4, suggested, '去码头。')] }
    await call('generate.outline', { workId, from: 4, count: 1, replan: true })
    return (await waiting())[0]
  }
  await call('chapters.rename', { ...ref, title: '我起的' })
  const first = await replan('甲')
  await take([first])
  expect([await title(), first.replacesTitle]).toEqual(['我起的', { title: '我起的', own: true }])
  const second = await replan('乙')
  await take([second], { retitling: [second.id] })
  const third = await replan('丙')
  await take([third])
  expect([await title(), third.replacesTitle]).toEqual(['丙', { title: '乙', own: false }])
})

test('all that a model answers is kept, though it is more than the count', async () => {
  const names = ['赵大', '钱二娘', '孙小三', '李四海', '周五常']
  const { call, workId, waiting } = await openPlanning({
    characters: { characters: names.map((name) => character(name)) },
    outliner: { departure: '', chapters: [outlined(5, '五', '去码头。'), outlined(6, '六', '去当铺。')] },
  })
  await call('generate.characters', { workId, count: 3, brief: names.join('、') })
  expect((await waiting()).map(({ item }) => item.name)).toEqual(names)
  expect(await call('generate.world', { workId, count: 1 })).toEqual({ suggested: 3 })
  await call('generate.outline', { workId, from: 5, count: 1 })
  expect((await call('suggestions.list', { workId }))[0].note).toContain('去当铺')
})

test('a suggested entry is there from the start, but its death is not', async () => {
  const { call, workId, waiting, take } = await openPlanning()
  await call('generate.characters', { workId, count: 2 })
  const [{ id, item }] = await waiting()
  await call('suggestions.revise', {
    workId,
    suggestionId: id,
    item: { ...item, facts: [{ field: 'status', value: 'dead' }] },
  })
  await take([{ id }])
  const { facts } = (await call('bible.export', { workId })).entities.find(({ name }) => name === item.name)
  expect(facts).toMatchObject([{ value: 'dead', chapter: 3 }])
})
