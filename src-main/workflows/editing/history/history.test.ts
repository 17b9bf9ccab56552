import { expect, test } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { openSample, openTestApp } from '@tests/support/app'
import { releasedLibrary } from '@tests/support/released-formats'
import { save, stopClock, versionTexts } from '@tests/support/typist'

const sentences = (count, word = '潮') =>
  Array.from({ length: count }, (_, at) => `第${at}回${word}水漫过了石阶。`).join('')

async function openDesk() {
  const wait = stopClock()
  const fubi = await openSample()
  const { call, ref, workId } = fubi
  return {
    ...fubi,
    wait,
    /** Saves each text in turn, `pauseMs` after the one before. */
    async saves(texts, pauseMs = 600) {
      for (const text of texts) await save(fubi, ref, (wait(pauseMs), text))
    },
    removed: async (of = ref) => (await call('history.removed', of)).map(({ text }) => text),
    search: async (text) => (await call('history.search', { workId, text })).hits,
    plain: async () => (await call('chapters.text', ref)).plain,
    putBack: ({ removalId, text }, more) => call('history.putBack', { workId, removalId, text, ...more }),
  }
}

const growing = (text, step = 1) =>
  Array.from({ length: Math.ceil(text.length / step) }, (_, at) => text.slice(0, (at + 1) * step))

test('a typed chapter that is pasted over with as much is a version, as it stood', async () => {
  const desk = await openDesk()
  const typed = sentences(90)
  await desk.saves(growing(typed, 96))
  await desk.saves([sentences(90, '河')], 6 * 60_000)
  expect(await versionTexts(desk, desk.ref)).toContain(typed)
})

test.each([
  ['a paragraph is deleted', [`${sentences(13)}\n${sentences(9, '河')}`, sentences(9, '河')]],
  ['Backspace is held', growing(sentences(36), 18).reverse().slice(0, -1)],
  ['one letter is typed over it all', ['潮水退了。', 'a']],
])('the text as it stood is one more version when %s', async (_, [stood, ...edits]) => {
  const desk = await openDesk()
  await desk.saves(['开头。', stood])
  const before = await versionTexts(desk, desk.ref)
  desk.wait(3000)
  await desk.saves(edits)
  expect(await versionTexts(desk, desk.ref)).toEqual([stood, ...before])
})

test('a sentence that is eaten by the letter comes back whole, also across a restart', async () => {
  const desk = await openDesk()
  const [first, eaten] = ['The tide went out. ', 'Nobody saw the lantern go.']
  await desk.saves([first, first + eaten])
  const stumps = growing(eaten, 3).reverse().slice(1)
  await desk.saves(
    stumps.slice(0, 4).map((stump) => first + stump),
    5000,
  )
  await desk.app.close()
  const again = await openTestApp({ databaseUrl: desk.databaseUrl })
  for (const stump of stumps.slice(4)) await save(again, desk.ref, first + stump)

  const removed = await again.call('history.removed', desk.ref)
  expect(removed).toMatchObject([{ text: eaten }])
  const passage = { workId: desk.workId, removalId: removed[0].removalId, text: eaten }
  await Promise.all([again.call('history.putBack', passage), again.call('history.putBack', passage)])
  expect((await again.call('chapters.text', desk.ref)).plain).toBe(first + eaten)
  expect(await again.call('history.removed', desk.ref)).toEqual([])
})

test('slow typing loses nothing, at the end or before another sentence, and neither does a slip that is mended at once', async () => {
  const desk = await openDesk()
  await desk.saves(growing('潮水退了。她提着灯。'), 4000)
  await desk.saves(
    growing('石阶露出来。').map((start) => `潮水退了。${start}她提着灯。`),
    4000,
  )
  const text = await desk.plain()
  await desk.saves(['风', '风听了', '风', '风停了。'].map((end) => text + end))
  expect(await desk.removed()).toEqual([])
  expect(await versionTexts(desk, desk.ref)).toEqual(['潮'])
})

test('a sentence that is edited in place is kept once, as it stood, and so is one that is typed onto and then eaten', async () => {
  const desk = await openDesk()
  await desk.saves(['It was late.', 'It was late. She went home at last.'])
  desk.wait(3000)
  await desk.saves(['wen', 'w', 'r', 'ra', 'ran'].map((verb) => `It was late. She ${verb} home at last.`))
  expect(await desk.removed()).toEqual(['She went home at last.'])

  desk.wait(3000)
  await desk.saves(
    ['So It was late.', 'It was late.', 'was late.', 'late.', ''].map((start) => `${start} She ran home at last.`),
  )
  expect((await desk.removed()).join(' ')).toContain('It was late.')
})

test('one copy of a doubled sentence is a loss, and is put back where it stood with its origin', async () => {
  const desk = await openDesk()
  const { call, ref } = desk
  const doc = docFromText('走吧。他说。\n雨停了。走吧。天亮了。\n完。', { kind: 'pasted', candidateId: null })
  await call('chapters.save', { ...ref, baseRevision: 1, doc })
  const cut = structuredClone(doc)
  cut.content[1].content[0].text = '雨停了。天亮了。'
  await call('chapters.save', { ...ref, baseRevision: 2, doc: cut })
  await desk.putBack((await call('history.removed', ref))[0])
  const { plain, doc: back } = await call('chapters.text', ref)
  expect(plain).toBe('走吧。他说。\n雨停了。走吧。天亮了。\n完。')
  expect(back.content.flatMap(({ content }) => content).every(({ marks }) => marks[0].attrs.kind === 'pasted')).toBe(
    true,
  )
})

test('History is searched across the book: replaced text, the side of a conflict, the trash and merged chapters', async () => {
  const desk = await openDesk()
  const { call, ref, refs, workId, search } = desk
  await desk.saves(['She didn’t find the Lantern.\n留下的。', '留下的。'])
  await call('chapters.save', { ...ref, baseRevision: 1, doc: docFromText('另一个窗口写的。') })
  await call('chapters.setText', { ...refs[0], text: '重写了。' })
  expect(await search("DIDN'T find")).toMatchObject([{ chapterId: ref.chapterId, excerpt: { match: 'didn’t find' } }])
  expect(await search('另一个')).toMatchObject([{ text: '另一个窗口写的。' }])
  expect(await search('九尺七寸')).toMatchObject([{ chapterId: refs[0].chapterId, gone: null }])
  expect(await search('留下的')).toEqual([])
  expect(await call('history.search', { workId, text: '。', limit: 1 })).toMatchObject({
    hits: { length: 1 },
    more: true,
  })

  await call('structure.merge', refs[2])
  await call('structure.delete', refs[0])
  expect(await search('重写')).toMatchObject([{ removalId: null, gone: { title: '空棚', merged: false } }])
  for (const words of ['lantern', '九尺七寸']) {
    await desk.putBack((await search(words))[0], { into: refs[2].chapterId })
    expect((await call('chapters.text', refs[2])).plain.toLowerCase()).toContain(words)
  }
})

test('the versions of a library of format 1 show what they lost, are searched, and are built on', async () => {
  const { databaseUrl } = await releasedLibrary()
  const fubi = await openTestApp({ databaseUrl })
  const { call } = fubi
  const [{ id: workId }] = await call('works.list')
  const search = async (text) => (await call('history.search', { workId, text })).hits
  expect(await search('另一个窗口')).toMatchObject([{ text: '另一个窗口写的一句。' }])
  expect(await search('后来不要了')).toMatchObject([{ gone: { title: '删去的一章', merged: false } }])
  expect(await search('并入')).toMatchObject([{ part: 'title', gone: { merged: true } }])
  expect(await search('没有人点灯')).toEqual([])

  const [{ chapterId, removalId, text }] = await search('难眠')
  const ref = { workId, chapterId }
  const before = await versionTexts(fubi, ref)
  await call('history.putBack', { workId, removalId, text })
  expect((await call('chapters.text', ref)).plain).toContain('塘上没有别人。\n这一夜注定难眠。\n她把潮簿')
  await call('versions.snapshot', { ...ref, name: '放回之后' })
  expect((await versionTexts(fubi, ref)).slice(1)).toEqual(before)
  expect(await call('verify.run')).toEqual({ problems: [] })
})

test('versions take room in proportion to the typing, also in one long paragraph', async () => {
  const desk = await openDesk()
  const bytesAfter = async (from, to) => {
    for (let count = from; count < to; count++)
      await desk.saves([`${sentences(count * 8)}这一句不要了${count}。`], 10_000)
    const [{ bytes }] = await desk.sql(
      `SELECT sum(octet_length(coalesce(doc, delta)::text))::int AS bytes FROM versions WHERE chapter_id = $1`,
      [desk.ref.chapterId],
    )
    return bytes
  }
  const [half, whole] = [await bytesAfter(1, 21), await bytesAfter(21, 41)]
  expect(whole / half).toBeLessThan(2.2)
  expect((await versionTexts(desk, desk.ref)).at(-7)).toBe(`${sentences(56)}这一句不要了7。`)
  expect(await desk.call('verify.run')).toEqual({ problems: [] })
})

test('two windows that save one field keep each other’s lines, and a title that gives way is in History', async () => {
  const { call, ref, workId, removed } = await openDesk()
  for (const field of [
    { workId, part: 'scratchpad' },
    { ...ref, part: 'beats' },
    { ...ref, part: 'withhold' },
  ]) {
    const base = '旧的一行\n要删的一行'
    await call('fields.save', { ...field, base: await call('fields.get', field), text: base })
    await call('fields.save', { ...field, base, text: `${base}\n甲写的` })
    await call('fields.save', { ...field, base, text: '乙写的\n旧的一行' })
    expect(await call('fields.get', field)).toBe('乙写的\n旧的一行\n甲写的')
  }
  const title = { ...ref, part: 'title' }
  const base = await call('fields.get', title)
  expect(await call('fields.save', { ...title, base, text: '甲题' })).toEqual({ displaced: false })
  expect(await call('fields.save', { ...title, base, text: '乙题' })).toEqual({ displaced: true })
  expect(await removed({ ...ref, parts: ['title'] })).toEqual(['甲题', base])

  await call('structure.delete', ref)
  expect(await call('fields.save', { ...ref, part: 'beats', base: '', text: '来晚了。' })).toEqual({ displaced: true })
  expect(await removed()).toContain('来晚了。')
})

test('earlier titles, beats, briefs and lines of the scratchpad can be found and put back', async () => {
  const desk = await openDesk()
  const { call, ref, workId } = desk
  const { id: volumeId } = await call('volumes.start', { ...ref, title: '卷' })
  const writers = [
    [{ workId, part: 'title' }, (title) => call('works.update', { workId, title })],
    [{ workId, volumeId, part: 'title' }, (title) => call('volumes.rename', { workId, volumeId, title })],
    [{ ...ref, part: 'title' }, (title) => call('chapters.rename', { ...ref, title })],
    [{ ...ref, part: 'beats' }, (beats) => call('plans.setBeats', { ...ref, beats })],
    [{ workId, part: 'theme' }, (text) => call('plans.set', { workId, part: 'theme', text })],
    [{ workId, part: 'hook' }, (hook) => call('briefs.set', { workId, hook })],
    [{ workId, part: 'scratchpad' }, (text) => call('scratchpad.set', { workId, text })],
  ]
  for (const [at, [field, write]] of writers.entries()) {
    const words = `${at}号船没有回港`
    await write(words)
    for (const text of [...growing(words).reverse().slice(1), '新']) await write((desk.wait(3000), text))
    const hits = await desk.search(`${at}号`)
    expect(hits).toMatchObject([{ part: field.part, text: words }])
    await desk.putBack(hits[0])
    expect(await call('fields.get', field)).toBe(field.part === 'title' ? words : `新\n${words}`)
    expect(await desk.search(`${at}号`)).toEqual([])
  }
})

test('a passage goes back into the half of a split that has its place, and stays back after a rename', async () => {
  const { call, ref, workId, plain, removed, putBack } = await openDesk()
  const lines = ['顾禾上了塘。', '裴照在棚里等。', '天黑了。', '顾禾点起灯来。', '潮退了。']
  const textIn = async (chapter) => (await call('chapters.text', chapter)).plain
  await call('chapters.setText', { ...ref, text: lines.join('\n') })
  const { doc, revision } = await call('chapters.text', ref)
  doc.content = doc.content.filter((_, at) => at % 2 === 0)
  await call('chapters.save', { ...ref, doc, baseRevision: revision })
  const [early, late] = await call('history.removed', ref)
  expect(await putBack(early)).toEqual({ movedTo: null })

  const entityId = (await call('bible.entries', { workId })).find(({ name }) => name === '裴照').id
  await call('entities.rename', { workId, entityId, name: '沈知微' })
  const later = { workId, chapterId: (await call('structure.split', { ...ref, blockId: doc.content[1].attrs.id })).id }
  expect(await removed()).toEqual([lines[3]])
  expect(await putBack(late)).toEqual({ movedTo: later.chapterId })
  await putBack(late)
  expect([await plain(), await textIn(later)]).toEqual(['顾禾上了塘。\n沈知微在棚里等。', lines.slice(2).join('\n')])
  expect(await removed()).toEqual([])

  await call('chapters.setText', { ...ref, text: lines[0] })
  expect(await removed()).toEqual(['沈知微在棚里等。'])
})
