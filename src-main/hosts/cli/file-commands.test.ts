import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '@tests/support/app'
import { openCli } from '@tests/support/cli'
import { richBook } from '@tests/support/manuscripts'

async function openBook() {
  const [fubi, folder] = [await openCli(), await temporaryFolder()]
  const path = (name) => join(folder, name)
  await writeFile(path('书.md'), richBook)
  return { fubi, path, chapters: (await fubi('import', path('书.md'), '--json')).json.chapters }
}

test('each format, and a folder of chapters, comes back as it went out', async () => {
  const { fubi, path, chapters } = await openBook()
  for (const [out, ...options] of [
    ...['txt', 'md', 'docx', 'epub'].map((format) => [`out.${format}`, format]),
    ['each', 'docx', '--per-chapter'],
  ]) {
    expect((await fubi('export', '书', '--out', path(out), '--format', ...options)).code).toBe(0)
    expect((await fubi('import', path(out), '--dry-run', '--json')).json).toEqual({
      work: null,
      chapters,
      warnings: [],
    })
  }
  expect(await readdir(path('each/002 第一卷 潮 & 汐'))).toEqual(['003 第一章 起 _上_.docx', '004 第二章 承.docx'])
  expect((await fubi('export', '书', '--out', path('each'), '--format', 'txt', '--per-chapter')).stderr).toMatch(
    /not empty/,
  )
})

test('a volume or a range is exported in web-novel layout, and an edit of it updates the work', async () => {
  const { fubi, path } = await openBook()
  const exported = async (...options) => {
    const { stderr } = await fubi('export', '书', '--format', 'txt', '--out', path('a.txt'), ...options)
    return stderr || readFile(path('a.txt'), 'utf8')
  }
  expect(await exported('--volume', 3)).toMatch(/no volume "3"/)
  expect(await exported('--from', 9)).toMatch(/no text/)
  expect(await exported('--from', 3, '--to', 3)).toBe('第一卷 潮 & 汐\n\n\n第二章　承\n\n　　1 < 2，“R&D”。\n')
  const volume = await exported('--volume', 2)
  expect(volume).toBe('第二卷 雨\n\n　　卷首的话。\n\n\n第三章\n\n　　落。\n\n\n尾声\n\n　　完。\n')

  await writeFile(path('a.txt'), volume.replace('落。', '落。又起。'))
  expect((await fubi('import', path('a.txt'), '--update', '书', '--json')).json).toMatchObject({ added: 0, updated: 1 })
  expect((await fubi('chapter', 'show', '书', 5, '--json')).json.text).toBe('落。又起。')
})
