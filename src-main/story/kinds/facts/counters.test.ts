import fc from 'fast-check'
import { expect, test } from 'vitest'
import { numbersIn } from '@shared/prose/numerals'
import { base64, openSample, openTestApp } from '@tests/support/app'
import { tally } from './tally'

const chapters = [
  '陈九身上有七块灵石。',
  '孙掌柜借给他六十块。\n天黑了。',
  '陈九买剑，花了五十块。\n还剩十七块。',
  '陈九睡了。',
]

/** A purse of 7, a loan of 60, and a sword for 50. */
async function openPurse() {
  const fubi = await openTestApp()
  const { call } = fubi
  const text = chapters.map((each, at) => `第${at + 1}章 其${at + 1}\n${each}`).join('\n')
  const workId = (await call('import.text', { fileName: '账.txt', base64: base64(text) })).work.id
  const refs = (await call('chapters.list', { workId })).map(({ id }) => ({ workId, chapterId: id }))
  const move = (chapter, value, quote, total) => ({
    field: '灵石',
    op: 'change',
    value,
    total,
    chapter,
    quote,
    unit: '块',
  })
  const facts = [{ field: '灵石', value: 7, chapter: 1 }, move(2, 60, '孙掌柜借给他六十块'), move(3, -50, '花了五十块')]
  await call('bible.import', { workId, file: { entities: [{ name: '陈九', aliases: ['九哥'], facts }] } })
  const [{ id: entityId }] = await call('bible.entries', { workId })
  return {
    ...{ ...fubi, workId, refs, entityId },
    balances: () =>
      Promise.all(
        refs.map(
          async ({ chapterId: asOf }) => (await call('bible.sheet', { workId, asOf, name: '九哥' })).fields.灵石,
        ),
      ),
    tallies: async (ref) => (await call('review.live', ref)).find(({ kind }) => kind === 'tally')?.places ?? [],
    marked: async () =>
      (await call('serial.attention', { workId }))
        .filter(({ kind }) => kind === 'tally')
        .map(({ chapterId }) => chapterId),
    async retype(ref, from, to) {
      const { doc, revision } = await call('chapters.text', ref)
      await call('chapters.save', {
        ...ref,
        baseRevision: revision,
        doc: JSON.parse(JSON.stringify(doc).replace(from, to)),
      })
    },
  }
}

test('a loan that is made smaller in the text overdraws a later chapter at once, and stays so once vouched for', async () => {
  const { call, workId, refs, balances, tallies, marked, retype } = await openPurse()
  expect([await balances(), await marked()]).toEqual([[7, 67, 17, 17], []])
  await retype(refs[1], '六十', '二十')
  expect([await balances(), await marked()]).toEqual([[7, 27, -23, -23], [refs[2].chapterId]])
  expect(await tallies(refs[2])).toMatchObject([
    {
      about: '陈九 · 灵石',
      quote: '花了五十块',
      amount: -23,
      against: { quote: '孙掌柜借给他二十块', source: expect.stringContaining('其2') },
    },
  ])
  for (const { id } of await call('memory.flagged', { workId })) await call('memory.vouch', { workId, id })
  expect(await balances()).toEqual([7, 27, -23, -23])

  await call('review.rule', { ...refs[2], findingId: 'local-tally', state: 'dismissed' })
  expect(await marked()).toEqual([])
})

test('the sums follow a deletion and a move of the earlier chapter, and their undoing', async () => {
  const { call, workId, refs, marked } = await openPurse()
  for (const act of [
    () => call('structure.delete', refs[1]),
    () => call('structure.move', { ...refs[1], position: 4 }),
  ]) {
    const { editId } = await act()
    expect(await marked()).toEqual([refs[2].chapterId])
    await call('edits.undo', { workId, editId })
    expect(await marked()).toEqual([])
  }
})

test('a stated total that disagrees is found, and holds from there on', async () => {
  const { call, workId, entityId, refs, balances, tallies } = await openPurse()
  const step = { workId, entityId, name: '灵石', since: refs[2].chapterId }
  await call('counters.record', { ...step, amount: 0, total: 71, quote: '还剩十七块' })
  expect(await tallies(refs[2])).toMatchObject([{ quote: '还剩十七块', amount: 17, stated: 71 }])
  expect([await balances(), await tallies(refs[3])]).toEqual([[7, 67, 71, 71], []])
  const factId = (await call('counters.list', { workId, entityId }))[0].steps.at(-1).id
  await call('counters.record', { ...step, amount: 0, total: 17, factId })
  expect([await balances(), await tallies(refs[2])]).toEqual([[7, 67, 17, 17], []])
})

test('another denomination counts at its rate, and a field of words is no counter', async () => {
  const { call, workId, entityId, refs, balances } = await openPurse()
  const step = { workId, entityId, name: '灵石', since: refs[3].chapterId, amount: 2, unit: '中品' }
  await expect(call('counters.record', step)).rejects.toMatchObject({ details: { why: 'unknown_unit' } })
  const { version, ...type } = (await call('schemas.list', { workId })).find(({ key }) => key === 'character')
  type.fields.find(({ key }) => key === '灵石').rates = [{ unit: '中品', worth: 100 }]
  await call('schemas.save', { workId, type })
  await call('counters.record', step)
  expect(await balances()).toEqual([7, 67, 17, 217])
  await expect(call('counters.record', { ...step, name: '持有' })).rejects.toMatchObject({
    details: { why: 'no_counter' },
  })
})

test.each(['json', 'csv'])('counters come back whole from a %s file', async (format) => {
  const { call, workId, entityId, refs } = await openPurse()
  await call('counters.record', { workId, entityId, name: '灵石', since: refs[3].chapterId, amount: -1.5, total: 15.5 })
  const file = await call('bibleFile.write', { workId, format })
  expect(await call('bibleFile.read', { workId, ...file })).toMatchObject({ facts: 0 })
  const text = await call('export.file', { workId, format: 'txt' })
  const copy = { workId: (await call('import.text', { fileName: text.fileName, base64: text.base64 })).work.id }
  await call('bibleFile.read', { ...copy, ...file })
  expect((await call('bible.export', copy)).entities).toEqual((await call('bible.export', { workId })).entities)
})

test('a level that its ladder lacks is found, and so is a step down that nothing explains', async () => {
  const { call, workId, refs, ref, type } = await openSample()
  const ladder = { name: '潮术', type: 'power', facts: [{ field: 'levels', value: ['听潮', '引潮初期', '引潮后期'] }] }
  async function findingsWith(value, sentence = `顾禾已是${value}。`) {
    await type(ref, sentence)
    for (const { id } of await call('memory.flagged', { workId }))
      await call('memory.setRetracted', { workId, id, retracted: true })
    const levels = [
      { field: 'level', value: '听潮三层', chapter: 2 },
      { field: 'level', value, chapter: 4, quote: sentence },
    ]
    await call('bible.import', { workId, file: { entities: [ladder, { name: '顾禾', facts: levels }] } })
    return (await call('review.live', ref)).find(({ kind }) => kind === 'level')?.places ?? []
  }
  expect(await findingsWith('听潮四层')).toEqual([])
  expect(await findingsWith('引潮九层')).toMatchObject([{ against: { source: '潮术' } }])
  expect(await findingsWith('听潮二层')).toMatchObject([{ meant: '听潮三层' }])
  expect(await findingsWith('听潮一层', '一夜之间，跌回听潮一层。')).toEqual([])
  const promptOf = async (chapter) => (await call('context.preview', chapter)).prompt
  expect([await promptOf(refs[1]), await promptOf(refs[2])].map((prompt) => prompt.includes('引潮后期'))).toEqual([
    false,
    true,
  ])
})

test('numbers are read in digits and in the words of both languages', () => {
  expect(numbersIn('借了三千五，还剩一百零二块，共 1,200 文')).toEqual([3500, 102, 1200])
  expect(numbersIn('Twenty-one herons, a thousand and six sprats, 2.5 oz')).toEqual([21, 1006, 2.5])
})

test('a balance is the last stated total and all changes since, and is unknown before any', () => {
  const amount = fc.integer({ min: -500, max: 500 })
  fc.assert(
    fc.property(fc.array(fc.record({ value: amount, total: fc.option(amount, { freq: 2 }) })), (moves) => {
      const log = moves.map(({ value, total }, at) => ({
        id: `${at}`,
        op: 'change',
        value: `${value}`,
        total: total?.toString() ?? null,
        replaces: null,
        evidence: null,
      }))
      const stated = moves.findLastIndex(({ total }) => total !== null)
      const since = moves.slice(stated + 1).reduce((sum, { value }) => sum + value, 0)
      expect(tally(log).at(-1)?.balance ?? null).toBe(stated < 0 ? null : moves[stated].total + since)
    }),
    { seed: 19, numRuns: 300 },
  )
})
