import { expect, test } from 'vitest'
import { base64, openSample } from '@tests/support/app'

async function openBook(script) {
  const fubi = await openSample(script)
  const { call, workId } = fubi
  const list = () => call('chapters.list', { workId })
  return {
    ...fubi,
    list,
    titles: async () => (await list()).map(({ title }) => title).join(' '),
    plain: async (ref) => (await call('chapters.text', ref)).plain,
    undo: ({ editId }) => call('edits.undo', { workId, editId }),
    prompt: async (ref) => (await call('context.preview', ref)).prompt,
    /** Saves the chapter with its blocks changed, as the editor would. */
    async edit(ref, change) {
      const { doc, revision } = await call('chapters.text', ref)
      change(doc.content)
      await call('chapters.save', { ...ref, baseRevision: revision, doc })
    },
  }
}

const paragraph = (id, text) => ({ type: 'paragraph', attrs: { id }, content: [{ type: 'text', text }] })
const all = { undone: 'all', left: [] }

test('no version of a chapter that was merged away can be restored over the merged one', async () => {
  const { call, refs, plain } = await openBook()
  const [opening] = (await plain(refs[0])).split('\n')
  await call('structure.merge', refs[0])
  for (const { id: versionId } of await call('versions.list', refs[0]))
    expect(await call('versions.text', { ...refs[0], versionId })).toContain(opening)
})

test('undoing a merge gives both chapters back, each with what was typed, noted and planned in it since', async () => {
  const { call, workId, refs, list, plain, edit, undo } = await openBook()
  const [first, second] = [refs[1], refs[2]]
  await call('versions.snapshot', { ...second, name: '初稿' })
  await call('briefs.set', { ...second, length: 5000, withhold: '铃的来历' })
  await edit(second, (blocks) => blocks.push(paragraph('late', '还没验收的一句。')))
  const read = async (ref) => [await plain(ref), await call('plans.get', ref), await call('briefs.get', ref)]
  const [chapters, one, two] = [await list(), await read(first), await read(second)]

  const merge = await call('structure.merge', first)
  await edit(first, (blocks) => {
    blocks.unshift(paragraph('new1', '添在前头。'))
    blocks.push(paragraph('new2', '添在末尾，顾禾到了县城。'))
  })
  await call('plans.setBeats', { ...first, beats: `新的一拍\n${(await call('plans.get', first)).beats}` })
  await call('briefs.set', { ...first, withhold: '铃的来历\n师父的下落' })
  const [{ id: subject }] = await call('bible.entries', { workId, search: '顾禾' })
  await call('facts.record', {
    workId,
    subject,
    field: 'location',
    value: '县城',
    since: first.chapterId,
    quote: '到了县城',
  })

  expect(await undo(merge)).toEqual(all)
  expect(await list()).toMatchObject(chapters.map(({ length, ...chapter }) => chapter))
  expect(await read(first)).toMatchObject([`添在前头。\n${one[0]}`, { beats: `新的一拍\n${one[1].beats}` }, {}])
  expect(await read(second)).toMatchObject([`${two[0]}\n添在末尾，顾禾到了县城。`, two[1], { own: { length: 5000 } }])
  expect((await call('briefs.get', second)).own.withhold).toBe('铃的来历\n师父的下落')
  expect((await call('versions.list', second)).map(({ name }) => name)).toContain('初稿')
  expect((await call('bible.state', { workId, subject })).log.find(({ text }) => text === '县城').position).toBe(3)
  await expect(undo(merge)).rejects.toMatchObject({ code: 'not_found' })
})

test('a merge whose second text has been written over gives that text back as it was', async () => {
  const { call, refs, plain, undo } = await openBook()
  const second = await plain(refs[1])
  const [{ id: versionId }] = await call('versions.list', refs[0])
  const merge = await call('structure.merge', refs[0])
  await call('versions.restore', { ...refs[0], versionId })
  expect([await undo(merge), await plain(refs[1])]).toEqual([all, second])
})

test('an undo that cannot be done says why, changes nothing, and can be done later', async () => {
  const { call, workId, refs, titles, dump, undo } = await openBook()
  const before = await titles()
  const merge = await call('structure.merge', refs[0])
  const again = await call('structure.merge', refs[0])
  const refusedAs = async (edit, why) => {
    const rows = await dump()
    expect(await undo(edit)).toMatchObject({ undone: 'nothing', left: [{ why, title: '空棚' }] })
    expect(await dump()).toEqual(rows)
  }
  await refusedAs(merge, 'reshaped')
  await call('structure.delete', refs[0])
  await refusedAs(again, 'trashed')
  await call('structure.restore', refs[0])
  await call('publishing.set', { workId, chapterIds: [refs[0].chapterId], state: 'published' })
  await refusedAs(again, 'published')
  await call('publishing.set', { workId, chapterIds: [refs[0].chapterId], state: 'unpublished' })
  expect([await undo(again), await undo(merge), await titles()]).toEqual([all, all, before])
  expect(await call('edits.list', { workId })).toEqual([])
})

test('what a chapter pins or keeps out holds for both halves of a split, and for the whole of a merge', async () => {
  const { call, workId, refs, ref, type, prompt } = await openBook()
  const thread = (await call('threads.board', { workId })).find(({ due }) => due.from.position === 4)
  await call('threads.update', { workId, threadId: thread.id, payoff: '是她师父' })
  const { id: pinned } = await call('entities.create', { workId, name: '远方客', type: 'character' })
  await type(ref, '上半。\n下半。')
  expect(await prompt(ref)).toContain('是她师父')
  await call('context.choose', { ...ref, targetId: thread.id, choice: 'excluded' })
  await call('context.choose', { ...ref, targetId: pinned, choice: 'pinned' })
  const told = async (chapter) => [
    (await prompt(chapter)).includes('是她师父'),
    (await prompt(chapter)).includes('远方客'),
  ]

  const blockId = (await call('chapters.text', ref)).doc.content[1].attrs.id
  const later = { workId, chapterId: (await call('structure.split', { ...ref, blockId })).id }
  expect([await told(ref), await told(later)]).toEqual([
    [false, true],
    [false, true],
  ])
  await call('context.choose', { ...refs[2], targetId: thread.id, choice: 'pinned' })
  await call('structure.merge', refs[2])
  expect(await told(refs[2])).toEqual([false, true])
})

test('a merged chapter is to be as long as both were, and a split shares its length out', async () => {
  const { call, workId, refs } = await openBook()
  const lengthOf = async (ref) => (await call('briefs.get', ref)).own.length
  await call('briefs.set', { ...refs[1], length: 5000 })
  await call('structure.merge', refs[0])
  expect(await lengthOf(refs[0])).toBe(5000)
  await call('briefs.set', { ...refs[2], length: 1000 })
  await call('structure.merge', refs[0])
  expect(await lengthOf(refs[0])).toBe(6000)
  const blockId = (await call('chapters.text', refs[0])).doc.content[2].attrs.id
  const later = await lengthOf({ workId, chapterId: (await call('structure.split', { ...refs[0], blockId })).id })
  expect([later > 3000, later + (await lengthOf(refs[0]))]).toEqual([true, 6000])
})

test('a window that two trashed chapters held in turn goes back to its own, unless it has been set anew', async () => {
  const { call, workId, refs } = await openBook()
  const due = async () =>
    (await call('threads.board', { workId })).map(({ due }) => [due.from.position, due.to.position])
  const [{ id: threadId }] = await call('threads.board', { workId })
  await call('threads.update', { workId, threadId, due: [3, 3] })
  for (const method of ['structure.delete', 'structure.restore'])
    for (const each of [refs[2], refs[1]]) await call(method, each)
  expect((await due())[0]).toEqual([3, 3])

  await call('structure.delete', refs[2])
  await call('threads.update', { workId, threadId, due: [3, 3] })
  await call('structure.restore', refs[2])
  expect((await due())[0]).toEqual([4, 4])
})

test('undoing an import puts updated chapters back and added ones in the trash, and names one that was edited', async () => {
  const { call, workId, refs, list, plain, edit, undo } = await openBook()
  const texts = await Promise.all(refs.map(plain))
  const file = Buffer.from((await call('export.file', { workId, format: 'txt' })).base64, 'base64').toString()
  const changed = `${file.replaceAll('顾禾', '那姑娘')}\n第四章 十二座坟\n原来空着。\n第五章 新来的\n文件里多出来的一章。\n`
  const { importId } = await call('import.open', { files: [{ name: '潮信.txt', base64: base64(changed) }] })
  const imported = await call('import.commit', { importId, into: { workId, mode: 'update' } })
  expect(imported).toMatchObject({ updated: 4, added: 1 })
  await edit(refs[1], (blocks) => blocks.push(paragraph('new', '导入之后写的。')))

  expect(await undo(imported)).toMatchObject({ undone: 'part', left: [{ why: 'edited', position: 2 }] })
  expect([await plain(refs[0]), await plain(refs[2]), (await list()).length]).toEqual([texts[0], texts[2], 4])
  expect(await plain(refs[1])).toContain('导入之后写的。')
  await edit(refs[1], (blocks) => blocks.pop())
  expect([await undo(imported), await Promise.all(refs.map(plain))]).toEqual([all, texts])
  expect(await call('memory.flagged', { workId })).toEqual([])
})

test('the library verifies when a name is added that a trashed or merged chapter has', async () => {
  const { call, workId, refs, type } = await openBook()
  for (const each of refs.slice(1, 3)) await type(each, '沈无咎来过。')
  await call('structure.delete', refs[2])
  await call('structure.merge', refs[0])
  const { id: entityId } = await call('entities.create', { workId, name: '沈无咎', type: 'character' })
  expect(await call('verify.run')).toEqual({ problems: [] })
  await call('structure.restore', refs[2])
  expect((await call('bible.profile', { workId, entityId })).appearances).toHaveLength(2)
})
