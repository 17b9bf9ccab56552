import { expect, test } from 'vitest'
import { dayOf } from '@shared/days'
import { fullText } from '@shared/prose/document'
import { base64, openSample } from '@tests/support/app'

const refused = (promise, code) => expect(promise).rejects.toMatchObject({ code })

async function openDesk(script) {
  const fubi = await openSample(script)
  const { call, workId, refs } = fubi
  return {
    ...fubi,
    list: () => call('chapters.list', { workId }),
    textOf: async (ref) => fullText((await call('chapters.text', ref)).doc),
    publish: (state, ...places) =>
      call('publishing.set', { workId, state, chapterIds: places.map((at) => refs[at].chapterId) }),
    /** Adds paragraphs as the editor would; `{ note }` and `{ box }` have those roles. */
    async append(ref, ...paragraphs) {
      const { doc, revision } = await call('chapters.text', ref)
      for (const each of paragraphs) {
        const [role, text] = typeof each === 'string' ? [null, each] : Object.entries(each)[0]
        const attrs = { id: `b${revision}-${doc.content.length}`, role }
        doc.content.push({ type: 'paragraph', attrs, content: [{ type: 'text', text }] })
      }
      return call('chapters.save', { ...ref, baseRevision: revision, doc })
    },
  }
}

test('a published chapter is locked against every kind of change', async () => {
  const { call, workId, refs, type, dump, sql, publish, list } = await openDesk({ writer: '新稿。' })
  expect((await publish('published', 1, 3)).chapterIds).toEqual([refs[1].chapterId])
  const [first, ref, third] = refs
  const [{ id: versionId }] = await call('versions.list', ref)
  const blockId = (await call('chapters.text', ref)).doc.content[1].attrs.id
  const { volumeId } = (await list())[1]
  const before = await dump(['jobs'])

  for (const change of [
    () => type(ref, '改'),
    () => call('chapters.setText', { ...ref, text: '改' }),
    () => call('chapters.rename', { ...ref, title: '改' }),
    () => call('versions.restore', { ...ref, versionId }),
    () => call('structure.split', { ...ref, blockId }),
    () => call('structure.merge', ref),
    () => call('structure.merge', first),
    () => call('structure.move', { ...ref, position: 3 }),
    () => call('structure.setKind', { ...ref, kind: 'extra' }),
    () => call('structure.delete', ref),
    () => call('volumes.start', { ...first, title: '卷' }),
    () => call('volumes.dissolve', { workId, volumeId }),
    () => call('review.accept', { ...ref, commandId: 'c', offline: true }),
  ])
    await refused(change(), 'chapter_locked')
  for (const change of [
    () => call('structure.insert', { workId, position: 1 }),
    () => call('structure.delete', first),
    () => call('structure.move', { ...third, position: 1 }),
    () => call('structure.setKind', { ...first, kind: 'prologue' }),
  ])
    await refused(change(), 'would_renumber')
  await expect(sql(`UPDATE chapter_texts SET doc = '{}' WHERE chapter_id = $1`, [ref.chapterId])).rejects.toThrow(
    'locked',
  )
  expect(await dump(['jobs'])).toEqual(before)
  await call('structure.insert', { workId, position: 1, kind: 'prologue' })
})

test('what changes after unlocking is listed until it is published again, and is no part of the buffer', async () => {
  const { call, workId, refs, append, publish, list } = await openDesk()
  const changes = async () => (await call('publishing.unlocked', { workId })).map((each) => each.changes)
  const buffer = async () => (await call('serial.get', { workId })).buffer
  await append(refs[3], '未验收就发了。')
  await publish('published', 0, 1, 2, 3)
  await publish('unlocked', 0, 1, 2, 3)
  expect((await list()).map(({ status }) => status)).toEqual(['accepted', 'accepted', 'accepted', 'writing'])
  expect([await changes(), await buffer()]).toEqual([[[], [], [], []], 0])

  await append(refs[0], '补一句。')
  await call('chapters.rename', { ...refs[1], title: '新名' })
  await call('structure.delete', refs[2])
  expect(await changes()).toEqual([['text'], ['title'], ['number'], ['removed']])
  const { published, now } = await call('publishing.compare', refs[0])
  expect(now).toBe(`${published}\n补一句。`)
  await publish('published', 0)
  await publish('unpublished', 1, 2)
  expect([await changes(), await buffer()]).toEqual([[['number']], 1])
})

test('a day’s output is the net of writing and of a model’s text, without notes, imports or moves', async () => {
  const { call, workId, ref, refs, append, type } = await openDesk({ writer: '模型写的六字' })
  const output = () => call('serial.output', { workId })
  expect(await output()).toEqual([])
  await type(ref, '一二三四五')
  await type(ref, '一二三')
  await append(ref, { note: '这句不算。' }, { box: '这句算' })
  const { id: candidateId } = await call('drafts.write', ref)
  await call('drafts.take', { ...ref, candidateId, mode: 'append' })
  await call('structure.merge', refs[2])
  expect(await output()).toEqual([{ day: dayOf(new Date()), written: 6, generated: 6 }])
  expect((await call('origins.report', refs[2])).chapters).toMatchObject([
    { lengths: { typed: 6, generated: 6 }, models: ['scripted'] },
  ])
})

test('an author’s note reaches no prompt, outlives a draft that replaces the text, and comes back from a file', async () => {
  const { call, workId, ref, refs, append, textOf, provider } = await openDesk({ writer: '潮水退了。' })
  await append(refs[2], { note: '顾禾其实是作者的猫。' }, { box: '获得：灯' })
  await append(ref, { note: '今天请假。' })
  const { id: candidateId } = await call('drafts.write', ref)
  await call('drafts.take', { ...ref, candidateId, mode: 'replace' })
  expect(await textOf(ref)).toBe('潮水退了。\n\t今天请假。')
  const sent = JSON.stringify(provider.requests)
  expect(['获得：灯', '作者的猫', '今天请假'].map((words) => sent.includes(words))).toEqual([true, false, false])
  expect((await call('search.text', { workId, text: '作者的猫' })).hits).toMatchObject([
    { position: 3, before: '顾禾其实是' },
  ])

  const file = Buffer.from((await call('export.file', { workId, format: 'txt' })).base64, 'base64').toString()
  expect(file).toContain('　　作者有话说：今天请假。')
  const { work } = await call('import.text', { fileName: '书.txt', base64: base64(file) })
  const last = (await call('chapters.list', { workId: work.id })).at(-1)
  expect([last.length, await textOf({ workId: work.id, chapterId: last.id })]).toEqual([5, '潮水退了。\n\t今天请假。'])
})

test('replacing reaches text, bible and outline, spares what is locked, and one undo leaves later edits alone', async () => {
  const { call, workId, ref, refs, append, textOf, publish, dump, type } = await openDesk()
  const query = { workId, text: '顾禾' }
  const kinds = async (text) => new Set((await call('search.entries', { workId, text })).hits.map(({ kind }) => kind))
  await append(ref, '顾禾来了。', '顾禾走了。', { note: '顾禾是谁？' })
  await publish('published', 0)
  const [texts, found] = [await Promise.all(refs.map(textOf)), await kinds('顾禾')]
  expect([...found]).toEqual(expect.arrayContaining(['entity', 'digest', 'outline']))
  const preview = await call('search.preview', query)
  const entries = await call('search.entries', query)

  const before = await dump(['jobs'])
  await refused(call('search.replace', { ...query, replacement: '' }), 'would_empty')
  await refused(call('search.replace', { ...query, replacement: '裴照' }), 'name_taken')
  expect(await dump(['jobs'])).toEqual(before)

  const { count } = await call('search.replace', { ...query, replacement: '顾禾儿', except: [refs[1].chapterId] })
  expect(count).toBe(entries.total + preview[2].count + preview[3].count)
  expect(await Promise.all(refs.map(textOf))).toEqual(
    texts.map((text, at) => (at < 2 ? text : text.replaceAll('顾禾', '顾禾儿'))),
  )
  expect(await kinds('顾禾儿')).toEqual(found)
  expect(await call('bible.names', ref)).toContain('顾禾儿')

  const { doc, revision } = await call('chapters.text', ref)
  doc.content[1].content[0].text = '顾禾儿终于来了。'
  await call('chapters.save', { ...ref, baseRevision: revision, doc })
  const { id: chapterId } = await call('structure.split', { ...ref, blockId: doc.content[2].attrs.id })
  expect(await call('search.undo', { workId })).toMatchObject({
    kept: 1,
    left: [{ why: 'edited', position: 4, words: '顾禾儿终于来了。' }],
  })
  expect(await Promise.all([...refs, { workId, chapterId }].map(textOf))).toEqual([
    ...texts.slice(0, 3),
    '顾禾儿终于来了。',
    '顾禾走了。\n\t顾禾是谁？',
  ])
  expect(await call('search.entries', query)).toEqual(entries)
  await type(ref, '顾禾终于来了。')
  expect(await call('search.undo', { workId })).toEqual({ undone: 'all', left: [], kept: 0 })
  await refused(call('search.undo', { workId }), 'not_found')
})

test('a field that is not searchable is neither found nor replaced', async () => {
  const { call, workId } = await openDesk()
  const entities = [{ name: '无名', facts: [{ field: '暗号', value: '月落乌啼' }] }]
  await call('bible.import', { workId, file: { entities } })
  expect((await call('search.entries', { workId, text: '乌啼' })).total).toBe(1)
  const { version, ...type } = (await call('schemas.list', { workId })).find(({ fields }) =>
    fields.some(({ label }) => label === '暗号'),
  )
  const fields = type.fields.map((field) => ({ ...field, searchable: field.label !== '暗号' }))
  await call('schemas.save', { workId, type: { ...type, fields } })
  expect(await call('search.replace', { workId, text: '乌啼', replacement: '鸡鸣' })).toEqual({ count: 0 })
})

test('volumes are started, moved and dissolved, and their chapters always stand together', async () => {
  const { call, workId, refs, list } = await openDesk()
  const shape = async () =>
    (await list()).map(({ volume, id }) => `${volume?.[0]}${refs.findIndex((ref) => ref.chapterId === id)}`).join(' ')
  const { volumeId: firstId } = (await list())[0]
  await call('volumes.rename', { workId, volumeId: firstId, title: '甲' })
  const { id: volumeId } = await call('volumes.start', { ...refs[2], title: '乙' })
  await call('structure.move', { ...refs[2], position: 3, volumeId: firstId })
  expect(await shape()).toBe('甲0 甲1 甲2 乙3')
  await refused(call('structure.move', { ...refs[0], position: 2, volumeId }), 'invalid_input')
  await refused(call('volumes.move', { workId, volumeId, position: 2 }), 'invalid_input')

  await call('structure.move', { ...refs[2], position: 3, volumeId })
  const { outOfOrder } = await call('volumes.move', { workId, volumeId, position: 1 })
  expect(await shape()).toBe('乙2 乙3 甲0 甲1')
  expect(outOfOrder.length).toBeGreaterThan(0)
  await call('volumes.dissolve', { workId, volumeId: firstId })
  expect(await shape()).toBe('乙2 乙3 乙0 乙1')
})
