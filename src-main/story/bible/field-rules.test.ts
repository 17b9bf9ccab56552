import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

test('a field can be required, have a default or a pattern, or name one type of entry', async () => {
  const { call, workId } = await openSample()
  const fields = [
    { key: 'grade', label: '品级', pattern: '[甲乙丙]等', required: true },
    { key: 'colour', label: '旗色', initial: '青' },
    { key: 'head', label: '掌门', kind: 'reference', refersTo: 'character' },
  ]
  const save = (own) =>
    call('schemas.save', { workId, type: { key: 'sect', label: '门派', parent: 'entity', fields: own } })
  await expect(save([{ key: 'a', label: 'a', pattern: '(' }])).rejects.toMatchObject({
    details: { why: 'not_a_pattern' },
  })
  await expect(save([{ key: 'a', label: 'a', kind: 'number', initial: '很多' }])).rejects.toMatchObject({
    code: 'bad_value',
  })
  await save(fields)
  const create = (values) => call('entities.create', { workId, name: '听潮阁', type: 'sect', values })
  await expect(create({})).rejects.toMatchObject({ code: 'bad_value', details: { field: '品级' } })
  await expect(create({ grade: '特甲等' })).rejects.toMatchObject({ details: { why: 'a_pattern' } })
  await expect(create({ grade: '甲等', head: '潮簿' })).rejects.toMatchObject({ details: { why: 'of_a_type' } })
  await create({ grade: '甲等', head: '顾禾' })
  expect((await call('bible.sheet', { workId, name: '听潮阁' })).fields).toEqual({
    grade: '甲等',
    colour: '青',
    head: '顾禾',
  })
})

async function withSect(script) {
  const fubi = await openSample(script)
  const { call, workId } = fubi
  const save = (grade) => {
    const fields = [
      { key: 'grade', label: '品级', ...grade },
      { key: 'head', label: '掌门', kind: 'reference', refersTo: 'character' },
    ]
    return call('schemas.save', { workId, type: { key: 'sect', label: '门派', parent: 'entity', fields } })
  }
  await save({})
  const entry = async (name) => (await call('bible.entries', { workId })).find((each) => each.name === name)
  return { ...fubi, save, entry }
}

test('an export reads back though its values are older than their rules, and any other file is held to them', async () => {
  const { call, workId, save, entry } = await withSect()
  await call('entities.create', { workId, name: '听潮阁', type: 'sect', values: { grade: '上品', head: '阿苇婆' } })
  await save({ pattern: '[甲乙丙]等' })
  await call('entities.update', { workId, entityId: (await entry('阿苇婆')).id, type: 'item', role: null })
  const { id: otherId } = await call('works.createSample', { language: 'zh' })
  const { types, entities } = await call('bible.export', { workId })
  await call('entities.update', {
    ...{ workId: otherId, type: 'item', role: null },
    entityId: (await call('bible.entries', { workId: otherId })).find(({ name }) => name === '阿苇婆').id,
  })
  const { warnings } = await call('bible.import', { workId: otherId, file: { types, entities } })
  expect(warnings.filter((each) => /品级|掌门/.test(each))).toHaveLength(2)
  expect((await call('bible.sheet', { workId: otherId, name: '听潮阁' })).fields).toEqual({
    grade: '上品',
    head: '阿苇婆',
  })

  const file = { entities: [{ name: '观澜楼', type: 'sect', facts: [{ field: 'grade', value: '上品' }] }] }
  await expect(call('bible.import', { workId, file })).rejects.toMatchObject({ details: { why: 'a_pattern' } })
})

test('a name is parted whole or not at all, whatever its type requires', async () => {
  const { call, workId, save, entry } = await withSect()
  const { id: entityId } = await call('entities.create', { workId, name: '听潮阁', type: 'sect' })
  await call('entities.addAlias', { workId, entityId, name: '潮阁', since: null })
  await save({ required: true })
  const { id: aliasId } = (await call('bible.profile', { workId, entityId })).names.find(({ name }) => name === '潮阁')
  const part = (name) => call('entities.create', { workId, name, type: 'sect', aliasId })
  await expect(part('顾禾')).rejects.toMatchObject({ code: 'name_taken' })
  expect((await entry('听潮阁')).aliases).toEqual(['潮阁'])
  await part('潮阁')
  expect([(await entry('听潮阁')).aliases, (await entry('潮阁')).type]).toEqual([[], 'sect'])
})

test('a reading is told the rules, and may refer to someone who is new in the same chapter', async () => {
  const quote = '壬门的掌门陆青到了'
  const { call, workId, ref, type, save, provider } = await withSect({
    extractor: {
      digest: '陆青到了。',
      entities: [
        { name: '壬门', type: '门派', quote, description: '' },
        { name: '陆青', type: 'character', quote, description: '' },
      ],
      facts: ['陆青', '壬门'].map((value) => ({ entity: '壬门', field: '掌门', value, quote })),
    },
  })
  await save({ pattern: '[甲乙丙]等' })
  await type(ref, `${quote}。壬门上下都听陆青的。`)
  const { reviews } = await call('review.check', ref)
  expect(provider.requests.find(({ agent }) => agent === 'extractor').prompt).toContain(
    '品级 (/[甲乙丙]等/)；掌门 (人物)',
  )
  expect(reviews.find(({ agent }) => agent === 'extractor').summary.leftOut).toMatchObject([{ about: '掌门: 壬门' }])
  await call('review.accept', { ...ref, commandId: 'accept' })
  expect((await call('bible.sheet', { workId, name: '壬门' })).fields).toEqual({ head: '陆青' })
})
