import { expect, test } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { openSample } from '@tests/support/app'

test('a save on an old revision keeps both texts, and either can be had back', async () => {
  const { call, ref, type } = await openSample()
  const { revision: baseRevision } = await call('chapters.text', ref)
  await type(ref, '先到的。')
  expect(await call('chapters.save', { ...ref, baseRevision, doc: docFromText('后到的。') })).toMatchObject({
    saved: false,
  })
  expect((await call('chapters.text', ref)).plain).toBe('先到的。')

  const [conflict] = await call('versions.list', ref)
  await call('versions.restore', { ...ref, versionId: conflict.id })
  const versions = await call('versions.list', ref)
  const texts = await Promise.all(versions.map(({ id }) => call('versions.text', { ...ref, versionId: id })))
  expect(versions.map(({ reason }, at) => `${reason} ${texts[at]}`)).toEqual([
    'restore 后到的。',
    'conflict 后到的。',
    'typing 先到的。',
  ])
})

test('a save that is sent twice is no conflict', async () => {
  const { call, ref } = await openSample()
  const save = { ...ref, baseRevision: 1, doc: docFromText('一句。') }
  expect([await call('chapters.save', save), await call('chapters.save', save)]).toEqual(
    Array(2).fill({ saved: true, revision: 2, length: 3 }),
  )
})

test('versions are kept every few minutes of typing, and before a deletion', async () => {
  const { call, ref, type, sql } = await openSample()
  const versions = async () => (await call('versions.list', ref)).map(({ reason, length }) => `${reason} ${length}`)
  await type(ref, '一')
  await type(ref, '一二')
  expect(await versions()).toEqual(['typing 1'])
  await sql(`UPDATE versions SET created_at = now() - interval '6 minutes'`)
  await type(ref, '一二三')
  await type(ref, '字'.repeat(300))
  await type(ref, '字')
  expect(await versions()).toEqual(['replaced 300', 'typing 3', 'typing 1'])
})

test("a chapter's status and its work's totals follow the text, and a published chapter is locked", async () => {
  const { call, ref, refs, workId, type } = await openSample()
  const [before] = await call('works.list')
  await type(ref, '四个字。\n***')
  expect((await call('chapters.list', { workId }))[3]).toMatchObject({ status: 'writing', number: 4, length: 4 })
  expect(await call('works.list')).toMatchObject([{ chapters: before.chapters + 1, length: before.length + 4 }])

  await call('publishing.set', { workId, chapterIds: [refs[0].chapterId], state: 'published' })
  await call('chapters.rename', { ...ref, title: '改名' })
  await expect(type(refs[0], '改')).rejects.toMatchObject({ code: 'chapter_locked' })
})
