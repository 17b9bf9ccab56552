import fc from 'fast-check'
import { expect, test } from 'vitest'
import { docFromText, fullText, originShares, plainText } from '@shared/prose/document'
import { base64, openTestApp } from '@tests/support/app'
import { mergeDocs } from './merge-docs'

test('an import is a job that stores accepted, attributed chapters, and warns of a broken sequence', async () => {
  const { call, sql } = await openTestApp()
  const file = { fileName: '旧稿.txt', base64: base64('第一卷\n第一回 起\n甲。\n第一回 又起\n乙乙。\n第五回 跳\n丙。') }
  const preview = await call('import.text', { ...file, dryRun: true })
  expect([preview.work, await call('works.list')]).toEqual([null, []])
  expect(preview.warnings.map(({ kind }) => kind)).toEqual(['repeated_number', 'gap'])

  const { work } = await call('import.text', file)
  expect(await call('works.get', { workId: work.id })).toMatchObject({
    title: '旧稿',
    language: 'zh',
    chapterUnit: '回',
  })
  expect(await call('chapters.list', { workId: work.id })).toMatchObject(
    preview.chapters.map((chapter) => ({ ...chapter, status: 'accepted' })),
  )
  expect(await sql('SELECT origin, sum(length)::int FROM attributions GROUP BY origin')).toEqual([
    { origin: 'imported', sum: 7 },
  ])
  const { prompt } = await call('context.preview', { workId: work.id })
  expect(prompt).toContain('第一回　起（节选）\n甲。')
})

test('a cancelled, empty or binary import stores no work', async () => {
  const { app, call, sql } = await openTestApp()
  const refusal = (content) =>
    call('import.text', { fileName: 'a.txt', base64: base64(content) }).catch(({ code }) => code)
  expect([await refusal(' \n'), await refusal(Buffer.alloc(99))]).toEqual(['file_empty', 'file_not_text'])

  app.subscribe(async () => {
    const [job] = await call('jobs.list', { open: true })
    if (job?.done > 0) await call('jobs.cancel', { jobId: job.id })
  })
  expect(await refusal(Array.from({ length: 2000 }, (_, at) => `第${at + 1}章\n字。`).join('\n'))).toBe('cancelled')
  expect(await call('works.list')).toEqual([])
  expect((await sql('SELECT state FROM jobs ORDER BY id')).map(({ state }) => state)).toEqual([
    'failed',
    'failed',
    'cancelled',
  ])
})

async function openWork(text) {
  const fubi = await openTestApp()
  const { work } = await fubi.call('import.text', { fileName: '书.md', base64: base64(text) })
  const workId = work.id
  const refs = async () => (await fubi.call('chapters.list', { workId })).map(({ id }) => ({ workId, chapterId: id }))
  const texts = async () =>
    Promise.all((await refs()).map(async (ref) => (await fubi.call('chapters.text', ref)).plain))
  const open = async (content, mode, name = '手机.txt') => {
    const { importId } = await fubi.call('import.open', { files: [{ name, base64: base64(content) }] })
    return { importId, into: { workId, mode } }
  }
  return { ...fubi, workId, refs, texts, open }
}

test('an update changes what was edited, and keeps marks, ids, plans, history and published chapters', async () => {
  const { call, refs, texts, open } = await openWork(
    '第一章 起\n甲。\n第二章 承\n*乙*。\n他死了。\n丙。\n第三章 转\n丁。\n第四章 合\n戊。',
  )
  const [, ref, published] = await refs()
  await call('plans.setBeats', { ...ref, beats: '我的细纲' })
  await call('publishing.set', { workId: ref.workId, chapterIds: [published.chapterId], state: 'published' })
  const { doc: old } = await call('chapters.text', ref)

  const choices = await open(
    '第一章 起\n甲。\n第二章 改名\n乙。\n她说他死了。\n丙。\n添。\n第三章 转\n丁丁。\n第四章 合\n戊戊。\n第五章 新\n己。',
    'update',
  )
  const { chapters } = await call('import.preview', choices)
  expect(chapters.map(({ match }) => match?.state)).toEqual(['same', 'changed', 'locked', 'changed', undefined])
  const { from, to } = chapters[1]
  const parts = await call('import.difference', { importId: choices.importId, ...ref, from, to })
  expect(parts.filter(({ change }) => change)).toEqual(['她说', '添。\n'].map((text) => ({ change: 'added', text })))

  expect(await call('import.commit', { ...choices, skip: [chapters[3].at] })).toMatchObject({
    added: 1,
    updated: 1,
    locked: 1,
  })
  expect(await texts()).toEqual(['甲。', '乙。\n她说他死了。\n丙。\n添。', '丁。', '戊。', '己。'])
  const { doc } = await call('chapters.text', ref)
  expect([doc.content[0], doc.content[1].attrs]).toEqual([old.content[0], old.content[1].attrs])
  expect((await call('plans.get', ref)).beats).toBe('我的细纲')
  const [, first] = await call('versions.list', ref)
  expect(await call('versions.text', { ...ref, versionId: first.id })).toBe('乙。\n他死了。\n丙。')
  await expect(call('import.commit', choices)).rejects.toMatchObject({ code: 'not_found' })
})

test("an update sees a change in an author's note alone, and keeps a note that the file lacks", async () => {
  const book = (...notes) =>
    notes.map((note, at) => `第${at + 1}章\n甲${at}。\n${note && `作者有话说：${note}`}`).join('\n')
  const { call, refs, open } = await openWork(book('明天请假', '', '谢谢', '晚安'))
  const choices = await open(book('后天请假', '新的话', '', '晚安'), 'update')
  const { chapters } = await call('import.preview', choices)
  expect(chapters.map(({ match }) => match.state)).toEqual(['changed', 'changed', 'same', 'same'])
  const [{ from, to }, all] = [chapters[1], await refs()]
  expect(await call('import.difference', { importId: choices.importId, ...all[1], from, to })).toContainEqual({
    change: 'added',
    text: '作者有话说：新的话\n',
  })
  await call('import.commit', choices)
  const texts = await Promise.all(all.map(async (ref) => fullText((await call('chapters.text', ref)).doc)))
  expect(texts).toEqual(['甲0。\n\t后天请假', '甲1。\n\t新的话', '甲2。\n\t谢谢', '甲3。\n\t晚安'])
})

test('a note that an update moves is not doubled', async () => {
  const { call, refs, open } = await openWork('第一章 起\n作者有话说：晚安\n甲。\n乙。')
  await call('import.commit', await open('第一章 起\n甲。\n乙。\n丙。\n作者有话说：晚安', 'update'))
  expect(fullText((await call('chapters.text', (await refs())[0])).doc)).toBe('甲。\n乙。\n丙。\n\t晚安')
})

test('a different chapter that only shares a number or a title replaces nothing', async () => {
  const { call, texts, open } = await openWork('第一章 起\n甲。\n第二章 雨\n乙。')
  await call('import.commit', await open('第二章 别的\n丙。\n第三章 起\n丁。', 'update'))
  expect(await texts()).toEqual(['甲。', '乙。', '丙。', '丁。'])
})

test('an edit is matched by its neighbours or its file name, and a table outlives a text file', async () => {
  const { call, refs, texts, open } = await openWork(
    '第一卷\n第一章\n甲。\n第二卷\n第一章\n乙。\n第二章\n丙。\n\n|a|b|\n|-|-|\n|c|d|',
  )
  await call('import.commit', await open('第一章\n乙。\n第二章\n丙。丙。\na\tb\nc\td', 'update'))
  await call('import.commit', await open('甲。甲。', 'update', '第1章.txt'))
  expect(await texts()).toEqual(['甲。甲。', '乙。', '丙。丙。\na\tb\nc\td'])
  expect((await call('chapters.text', (await refs())[2])).doc.content[1].type).toBe('table')
})

test('a chapter written elsewhere fills the one that was planned for it', async () => {
  const { call, workId, refs, texts, open } = await openWork('第一章 起\n甲。')
  const { id: chapterId } = await call('chapters.create', { workId })
  await call('plans.setBeats', { workId, chapterId, beats: '细纲' })
  await call('import.commit', await open('第二章 承\n乙。', 'update'))
  expect([await texts(), (await call('plans.get', (await refs())[1])).beats]).toEqual([['甲。', '乙。'], '细纲'])
  expect((await call('chapters.list', { workId }))[1].title).toBe('承')
})

test('appended chapters join the last volume, and their names are indexed', async () => {
  const { call, sql, workId, refs, open } = await openWork('第一卷 风\n第一章 起\n甲。')
  await call('bible.import', { workId, file: { entities: [{ name: '沈砚' }] } })
  await call('import.commit', await open('第一卷 风\n第一章 起\n沈砚来了。', 'append'))
  const chapters = await call('chapters.list', { workId })
  expect(chapters.map(({ number, volumeId }) => [number, volumeId])).toEqual(
    [1, 2].map((number) => [number, chapters[0].volumeId]),
  )
  expect(await sql('SELECT stretches FROM mentions WHERE chapter_id = $1', [(await refs())[1].chapterId])).toEqual([
    { stretches: [['沈砚', 1]] },
  ])
})

test('merging an edit into a document gives exactly the edited text, with no id twice', () => {
  const text = fc
    .array(fc.constantFrom('甲', '乙', '丙', '丁', '* * *'), { maxLength: 8 })
    .map((lines) => lines.join('\n'))
  const property = fc.property(text, text.filter(Boolean), (old, edited) => {
    const merged = mergeDocs(docFromText(old), docFromText(edited))
    expect(plainText(merged)).toBe(edited)
    expect(new Set(merged.content.map(({ attrs }) => attrs.id)).size).toBe(merged.content.length)
  })
  fc.assert(property, { seed: 3, numRuns: 500 })
})

test("a paragraph that a file rewords takes the file's emphasis, and stays the model's where it is the same", () => {
  const old = docFromText('他抬起左手，推开那扇旧门。', { kind: 'generated', candidateId: 'c' })
  const edited = docFromText('他抬起右手，推开那扇旧门。', { kind: 'imported', candidateId: null })
  edited.content[0].content[0].marks.push({ type: 'italic' })
  const merged = mergeDocs(old, edited)
  expect(originShares(merged, 'zh').map(({ origin, length }) => [origin, length])).toEqual([
    ['generated', 12],
    ['imported', 1],
  ])
  for (const { marks } of merged.content[0].content) expect(marks).toContainEqual({ type: 'italic' })
})
