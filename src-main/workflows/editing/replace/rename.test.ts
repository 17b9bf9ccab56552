import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { base64, openSample, openTestApp } from '@tests/support/app'
import { openCli } from '@tests/support/cli'
import { lacks, realBook } from '@tests/support/prerequisites'
import { releasedLibrary } from '@tests/support/released-formats'

const all = { undone: 'all', left: [] }

/** A book of these chapters, whose bible has these names. */
async function openBook(language, names, ...texts) {
  const fubi = await openTestApp()
  const { id: workId } = await fubi.call('works.create', { title: '书', language })
  const call = (method, input) => fubi.call(method, { workId, ...input })
  const ids = {}
  for (const name of names) ids[name] = (await call('entities.create', { name, type: 'character' })).id
  for (let more = 1; more < texts.length; more++) await call('chapters.create', { title: `题${more + 1}` })
  const refs = (await call('chapters.list')).map(({ id }) => ({ workId, chapterId: id }))
  for (const [at, text] of texts.entries()) await call('chapters.setText', { ...refs[at], text })
  const read = async () =>
    Promise.all(
      (await call('chapters.list')).map(async ({ id }) => (await call('chapters.text', { chapterId: id })).plain),
    )
  return { ...fubi, workId, call, ids, refs, read }
}

/** `@` stands for a place that a rename is to change, and the name itself for one that it is to leave. */
test.each([
  ['zh', '云', '@曰：“不可。”云长云游四方，见白云如盖。玄德问@：“古人云：天有不测风云。”@大怒，挺枪与@同去的赵云。'],
  ['zh', '明', '@笑了笑，说明天再来。月色分明，她看着@，@却不明白。'],
  ['zh', '林风', '@走了。老@头和@儿，还有@扬起的脸。'],
  [
    'en',
    'Will',
    '“Will you stay?” asked @. @ said nothing, and @’s dog barked. Will Jane come? @ Turner nodded. He read the Will.',
  ],
  [
    'en',
    'May',
    'On the first of May, @ came home. “May I come in?” He thought of @. It rained in May, and on May 5. @ smiles.',
  ],
  ['en', 'Rose', '@ gave him a rose. Rose petals lay in Rose Lane. “Rose-coloured,” said @. @ didn’t laugh.'],
  ['en', 'Mark', '“Mark my words,” @ told her. @, who was late, ran. Mark the spot. Markham waited.'],
  ['en', 'Will Turner', '@ you know. In @ they trusted. The @ of old.'],
])('a rename changes a name and not the words that look like it: %s %s', async (language, name, pattern) => {
  const { call, ids, read } = await openBook(language, [name], pattern.replaceAll('@', name))
  const fresh = language === 'zh' ? '岚' : 'Tom'
  await call('entities.rename', { entityId: ids[name], name: fresh })
  expect(await read()).toEqual([pattern.replaceAll('@', fresh)])
})

test('words, single places and chapters can be ticked and unticked, in the text and the records alike', async () => {
  const { call, ids, refs, read } = await openBook('zh', ['云', '赵云'], '云曰。云曰。云长曰。赵云至。', '云笑。')
  await call('plans.setBeats', { ...refs[0], beats: '云笑，云长怒，赵云走' })
  const sought = { entityId: ids.云 }
  const { words, places } = await call('search.places', { sought, word: '云曰' })
  expect(words.map(({ word, ticked, total }) => `${ticked ? '+' : '-'}${word}${total}`).sort()).toEqual(
    ['+云曰2', '+云笑2', '-云长2', '-赵云3'].sort(),
  )
  const choices = { ticked: ['赵云'], unticked: [places[1].key], except: [refs[1].chapterId] }
  const { count } = await call('search.places', { sought, ...choices })
  const rename = await call('entities.rename', { ...sought, name: '岚', ...choices })
  expect([count, rename.count]).toEqual([5, 5])
  const state = async () => [
    ...(await read()),
    (await call('plans.get', refs[0])).beats,
    (await call('bible.entries')).map(({ name, aliases }) => [name, ...aliases].join('/')).sort(),
  ]
  expect(await state()).toEqual(['岚曰。云曰。云长曰。赵岚至。', '云笑。', '岚笑，云长怒，赵岚走', ['岚/云', '赵岚']])
  expect(await call('edits.undo', { editId: rename.editId })).toEqual(all)
  expect(await state()).toEqual(['云曰。云曰。云长曰。赵云至。', '云笑。', '云笑，云长怒，赵云走', ['云', '赵云']])
})

test('a quote is renamed as its place in the text is, and undoing a rename puts nothing in doubt', async () => {
  const { call, ids, refs } = await openBook('zh', ['云'], '云见云长来了，云便走。')
  const fact = { subject: ids.云, field: 'location', value: '云的家', since: refs[0].chapterId, quote: '云见云长来' }
  await call('facts.record', fact)
  await call('digests.set', { ...refs[0], text: '云见云长来了。' })
  const facts = async () => [(await call('bible.state', { subject: ids.云 })).log, await call('memory.flagged')]
  const before = await facts()
  const { editId } = await call('entities.rename', { entityId: ids.云, name: '沈岚' })
  expect(await facts()).toMatchObject([[{ text: '沈岚的家', quote: '沈岚见云长来', state: 'intact' }], []])
  await call('edits.undo', { editId })
  expect(await facts()).toEqual(before)
})

test('undoing a rename reaches what waits, and what has gone to the trash but for its text', async () => {
  const { call, workId, refs, ref, dump } = await openSample()
  const [{ id: entityId }] = await call('bible.entries', { workId, search: '裴照' }).then((found) =>
    found.filter(({ name }) => name === '裴照'),
  )
  await call('briefs.set', { ...ref, viewpoint: '裴照' })
  await call('rules.add', { workId, text: '裴照不笑' })
  const { editId } = await call('entities.rename', { workId, entityId, name: '沈知微' })
  await call('structure.delete', refs[1])
  const { undone, left } = await call('edits.undo', { workId, editId })
  expect([undone, new Set(left.map(({ why, title }) => why + title))]).toEqual(['part', new Set(['trashed塘差'])])
  await call('structure.restore', refs[1])
  expect(await call('edits.undo', { workId, editId })).toEqual(all)
  expect(JSON.stringify(await dump(['versions', 'removals', 'edits', 'audit_log', 'jobs']))).not.toContain('沈知微')
  expect(await call('memory.flagged', { workId })).toEqual([])
})

test('an undo names a name that has changed again, or whose old one is taken', async () => {
  const { call, ids, read } = await openBook('zh', ['顾禾'], '顾禾来了。')
  const first = await call('entities.rename', { entityId: ids.顾禾, name: '沈青' })
  const second = await call('entities.rename', { entityId: ids.顾禾, name: '陆白' })
  expect(await call('edits.undo', { editId: first.editId })).toMatchObject({
    undone: 'nothing',
    left: [
      { why: 'edited', words: '陆白来了。' },
      { why: 'edited', entry: 'entity', words: '陆白' },
    ],
  })
  await call('entities.create', { name: '沈青', type: 'character' })
  expect(await call('edits.undo', { editId: second.editId })).toMatchObject({ left: [{ why: 'name_taken' }] })
  expect(await read()).toEqual(['沈青来了。'])
})

test('undoing a replacement finds every paragraph, also where a split and a restore have doubled their ids', async () => {
  const { call, refs, read, type } = await openBook('zh', [], '顾禾来了。\n顾禾走了。')
  const [{ id: versionId }] = await call('versions.list', refs[0])
  const blockId = (await call('chapters.text', refs[0])).doc.content[1].attrs.id
  const { id: chapterId } = await call('structure.split', { ...refs[0], blockId })
  await call('versions.restore', { ...refs[0], versionId })
  await type({ ...refs[0], chapterId }, '顾禾终于走了。')
  const before = await read()
  await call('search.replace', { text: '顾禾', replacement: '沈青' })
  expect([(await call('search.undo')).kept, await read()]).toEqual([0, before])
})

test('undoing a replacement names a trashed chapter as trashed, and finishes once that is back', async () => {
  const { call, refs, read } = await openBook('zh', [], '顾禾来了。', '顾禾走了。')
  await call('search.replace', { text: '顾禾', replacement: '沈青' })
  await call('structure.delete', refs[1])
  const { left } = await call('search.undo')
  await call('structure.restore', refs[1])
  expect([(await call('search.undo')).kept, await read()]).toEqual([0, ['顾禾来了。', '顾禾走了。']])
  expect(left).toMatchObject([{ why: 'trashed', title: '题2', words: '沈青走了。' }])
})

test('undoing a replacement names a paragraph that was joined to another, and not one that was deleted', async () => {
  const { call, refs, type } = await openBook('zh', [], '天亮了。\n顾禾推门进来。\n顾禾坐下。')
  await call('search.replace', { text: '顾禾', replacement: '沈青' })
  await type(refs[0], '天亮了。沈青推门进来。')
  expect(await call('search.undo')).toMatchObject({ undone: 'nothing', left: [{ words: '天亮了。沈青推门进来。' }] })
})

test('a replacement that format 1 could undo can still be undone', async () => {
  const { call } = await openTestApp(await releasedLibrary())
  const lasts = []
  for (const { id: workId } of await call('works.list')) {
    const last = await call('search.lastReplacement', { workId })
    if (!last) continue
    expect(await call('search.undo', { workId })).toMatchObject(all)
    lasts.push([last.count, (await call('search.text', { workId, text: last.replacement })).total])
  }
  expect(lasts).toEqual([[1, 0]])
})

test('the command lists the words, renames, replaces and undoes', async () => {
  const fubi = await openCli()
  const book = 'Chapter 1: Tide\n“Will you stay?” asked Will.\nChapter 2: Salt\nWill nodded.'
  const input = JSON.stringify({ fileName: 'Salt.txt', base64: base64(book) })
  const { work } = (await fubi('call', 'import.text', input, '--json')).json
  await fubi('call', 'entities.create', JSON.stringify({ workId: work.id, name: 'Will', type: 'character' }))
  const text = async () => (await fubi('chapter', 'show', work.id, 1, '--json')).json.text
  expect((await fubi('rename', work.id, 'Will', 'Tom', '--dry-run')).stdout).toMatch(
    /^\[x\]\tWill\t2.*\n\[ \]\tWill you\t1/,
  )
  expect((await fubi('rename', work.id, 'Will', 'Tom', '--tick', 'Will he')).stderr).toContain('Will he')
  await fubi('rename', work.id, 'Will', 'Tom')
  await fubi('replace', work.id, 'stay', 'go')
  expect(await text()).toBe('“Will you go?” asked Tom.')
  const [, rename] = (await fubi('edits', work.id, '--json')).json
  expect(await fubi('undo', work.id, rename.id)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('edited since'),
  })
  expect([(await fubi('undo', work.id)).code, (await fubi('undo', work.id)).code]).toEqual([0, 0])
  expect([await text(), (await fubi('undo', work.id)).code]).toEqual(['“Will you stay?” asked Will.', 1])
})

const sanguo = realBook('sanguo.utf8bom.txt')
test.skipIf(lacks('the real books, in FUBI_BOOKS', sanguo))(
  'in 三国演义, 云 is no part of 云长, and 曹操 is always a name',
  async () => {
    const { call } = await openTestApp()
    const workId = (await call('import.text', { fileName: '三国.txt', base64: readFileSync(sanguo, 'base64') })).work.id
    const add = async (name) => (await call('entities.create', { workId, name, type: 'character' })).id
    const total = async (text) => (await call('search.text', { workId, text })).total
    await call('entities.rename', { workId, entityId: await add('云'), name: '岚' })
    expect([await total('岚长'), await total('岚游'), (await total('岚曰')) > 30]).toEqual([0, 0, true])
    const preview = await call('entities.previewRename', { workId, entityId: await add('曹操'), name: '曹孟' })
    expect(preview.total).toBe(await total('曹操'))
  },
  60_000,
)
