import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { exportFormats } from '@shared/contract/files'
import { unpack } from '../src-main/workflows/files/read/zip'
import { base64, openTestApp, temporaryFolder } from './support/app'
import { epubOf, readFiles } from './support/manuscripts'
import { awkward } from './support/populated'

const lines = [awkward, '顾(禾说：<script>alert(1)</script> &amp; ]]> [a](b) *c* `d`', "100%_' OR '1'='1"]

test('what an author or a model writes stays text in the database, in searches, in exports and in file names', async () => {
  const { call, addProvider } = await openTestApp()
  await addProvider({ writer: lines.join('\n') })
  const { id: workId } = await call('works.create', { title: awkward, language: 'zh' })
  await call('bible.import', { workId, file: { entities: [{ name: '顾(禾' }, { name: awkward }, { name: '[*+?' }] } })
  const ref = { workId, chapterId: (await call('chapters.list', { workId }))[0].id }
  await call('chapters.rename', { ...ref, title: '..\\../CON:<b>' })
  await call('plans.setBeats', { ...ref, beats: awkward })
  await call('drafts.take', { ...ref, candidateId: (await call('drafts.write', ref)).id })
  await call('review.check', ref)
  expect((await call('chapters.text', ref)).plain).toBe(lines.join('\n'))
  for (const text of [awkward, '%_', '[a](b) *'])
    expect((await call('search.text', { workId, text })).total, text).toBe(1)

  for (const format of exportFormats) {
    const { fileName, base64 } = await call('export.file', { workId, format })
    expect(fileName).toMatch(/^[^./\\<>:"|?*][^/\\<>:"|?*]*$/)
    const { chapters } = await readFiles({ [fileName]: Buffer.from(base64, 'base64') })
    expect(chapters.at(-1).text.plain, format).toBe(lines.join('\n'))
    if (format === 'epub' || format === 'docx')
      expect(
        Object.values(unzipSync(Buffer.from(base64, 'base64')))
          .map((bytes) => strFromU8(bytes))
          .join(),
      ).not.toMatch(/<(img|script|b>)/)
  }
  const parts = await call('export.file', { workId, format: 'txt', perChapter: true })
  const [path, ...others] = Object.keys(unzipSync(Buffer.from(parts.base64, 'base64')))
  expect([path, others]).toEqual([expect.stringMatching(/^[^./\\][^/\\]*\/001 [^/\\:<]+\.txt$/), []])
  expect(await call('verify.run')).toEqual({ problems: [] })
})

test('an EPUB writes no file, and an entry that understates its size is refused at that size', async () => {
  const { call } = await openTestApp()
  const outside = join(await temporaryFolder(), 'outside.txt')
  const extra = { [`${'../'.repeat(12)}${outside}`]: '字', 'b/large.html': 'a'.repeat(30_000_000) }
  const epub = Buffer.from(epubOf({ 'a.html': '<h1>Chapter 1</h1><p>Tide.</p>' }, [], extra))
  await call('import.text', { fileName: 'a.epub', base64: base64(epub) })
  expect(existsSync(outside)).toBe(false)

  epub.writeUInt32LE(10, epub.lastIndexOf('PK\x01\x02') + 24)
  await expect(unpack(epub, { bytes: 1_000_000 })).rejects.toMatchObject({
    code: 'file_damaged',
    message: expect.stringContaining('10 bytes'),
  })
})
