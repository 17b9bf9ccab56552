import { describe, expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { character } from '@tests/support/planning'

const law = '子夜之后，任何船都不得离岸。'
const vetter = {
  conflicts: [
    { name: '阿棠', evidence: law, problem: '她在子夜后行船。' },
    { name: '赵满仓', evidence: '资料里没有这句话', problem: '编的' },
  ],
}
const people = { 阿棠: '专在子夜之后撑船。', 赵满仓: '米行的伙计。', 钱满仓: '当铺的朝奉。', 顾禾: '一个说书人。' }

/** The skill reads nothing, so whatever its entries are held against is the vetter's own briefing. */
const skill = { file: { name: 'people', prompt: '写人物', reads: [], writes: ['entities'] } }
const askers = {
  generator: { errand: { kind: 'characters', of: {} }, run: ['generate.characters', {}] },
  skill: { errand: { kind: 'skill', of: { skill } }, run: ['skills.run', { skill }] },
}

async function openWithLaw(script) {
  const made = Object.entries(people).map(([name, description]) => ({ name, description, type: 'character' }))
  const fubi = await openSample({
    // Asked again for those who are too like somebody, the generator has no others.
    characters: [
      { characters: made.map(({ name, description }) => character(name, { description })) },
      { characters: [] },
    ],
    skill_people: { result: '', entities: made },
    worldbuilder: {
      entities: [{ name: '夜禁', type: 'power', description: '宵禁', rules: [{ name: '夜禁令', text: law }] }],
    },
    vetter: { conflicts: [] },
  })
  const { call, workId, provider } = fubi
  const waiting = async () => (await call('suggestions.list', { workId })).flatMap(({ suggestions }) => suggestions)
  await call('generate.world', { workId })
  await call('suggestions.confirm', { workId, ids: (await waiting()).map(({ id }) => id) })
  Object.assign(provider.script, script)
  return { ...fubi, waiting }
}

describe.each(Object.entries(askers))('the entries of a %s', (_, { errand, run: [method, input] }) => {
  test('are held against the bible and the cast, and one with a conflict is taken only knowingly', async () => {
    const { call, workId, waiting } = await openWithLaw({ vetter })
    await call(method, { workId, ...input })
    const all = await waiting()
    expect(Object.fromEntries(all.map(({ item, conflicts }) => [item.name, conflicts]))).toEqual({
      阿棠: [{ kind: 'contradiction', about: '她在子夜后行船。', evidence: law }],
      赵满仓: [],
      钱满仓: [{ kind: 'alike', about: '赵满仓', evidence: null }],
      顾禾: [
        { kind: 'exists', about: '顾禾', evidence: null },
        { kind: 'differs', about: expect.any(String), evidence: expect.any(String) },
        { kind: 'alike', about: '顾禾', evidence: null },
      ],
    })
    const ids = [all[0].id]
    await expect(call('suggestions.confirm', { workId, ids })).rejects.toMatchObject({ code: 'conflict_unseen' })
    await call('suggestions.confirm', { workId, ids, acknowledged: ids })
    expect((await call('bible.export', { workId })).entities.map(({ name }) => name)).toContain('阿棠')
  })

  test('are kept if the vetter fails, and each says that it is unchecked', async () => {
    const { call, workId, waiting } = await openWithLaw({ vetter: 'not JSON' })
    await call(method, { workId, ...input })
    expect((await waiting()).map(({ conflicts }) => conflicts.at(-1).kind)).toEqual(Array(4).fill('unchecked'))
  })

  test("are quoted with the vetter's call", async () => {
    const { call, workId } = await openWithLaw()
    expect(await call('generate.quote', { workId, errand })).toMatchObject({ calls: 2 })
  })
})

test("the vetter's briefing never reaches the skill, and a skill on trial is not vetted", async () => {
  const { call, workId, provider } = await openWithLaw({ vetter })
  const holdsLaw = async (more) => {
    const from = provider.requests.length
    await call('skills.run', { workId, skill, ...more })
    return provider.requests.slice(from).map(({ prompt }) => prompt.includes(law))
  }
  expect([await holdsLaw(), await holdsLaw({ trial: true })]).toEqual([[false, true], [false]])
})
