import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import iconv from 'iconv-lite'
import { choose, deskOf, picture, test } from './fixtures'

const prose = '他站在海塘上看了很久，直到天色完全暗下來，才想起家裡的人還在等他吃飯。'
const fileOf = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) })

async function outline(call) {
  const [{ id: workId }] = await call('works.list')
  const chapters = await call('chapters.list', { workId })
  return chapters.map(({ volume, kind, title }) => [volume, kind, title].filter(Boolean).join('|'))
}

test('a file with warnings is previewed, put right and imported', async ({ launch }) => {
  const { page, call } = await launch()
  const lines = [
    '第一卷 潮',
    '第一章 起',
    prose,
    '雪夜',
    prose,
    '第二章 承',
    prose,
    '第二章 又承',
    `又${prose}`,
    '第三章 轉',
    prose,
  ]
  await picture(page, 'import-library')
  await choose(page, '导入书稿', fileOf('舊稿.txt', iconv.encode(lines.join('\r\n'), 'big5')))
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByLabel('编码')).toHaveValue('Big5')
  await dialog.getByLabel('编码').selectOption('GB18030')
  await expect(dialog).toContainText('没有找到章节标题')
  await dialog.getByLabel('编码').selectOption('Big5')

  await dialog.getByRole('listitem').filter({ hasText: '雪夜' }).getByRole('button', { name: '另起一章' }).click()
  await expect(dialog.getByRole('heading', { name: '雪夜' })).toBeVisible()
  await dialog.getByLabel('类型').selectOption('extra')
  await dialog.getByRole('button', { name: /与前一章同号/ }).click()
  await expect(dialog.getByText(`又${prose}`)).toBeVisible()
  await picture(page, 'import-preview')
  await dialog.getByRole('button', { name: '并入上一章' }).click()
  await expect(dialog).not.toContainText('与前一章同号')
  await dialog.getByRole('button', { name: '导入', exact: true }).click()
  await expect(page.getByText('已导入 3 章。')).toBeVisible()
  expect(await outline(call)).toEqual(
    ['regular|起', 'extra|雪夜', 'regular|承', 'regular|轉'].map((each) => `第一卷 潮|${each}`),
  )
})

test('a dropped book keeps its table through editing, is updated from a phone, and is exported @desktop', async ({
  launch,
  folder,
}) => {
  const { page, call, electron } = await launch('en')
  const { editor, saved } = deskOf(page)
  const book =
    '# Chapter 1: Salt\n\nIt rained all day. The road was *gone*.\n\nNobody came.\n\n# Chapter 2: Ebb\n\nShe *read* it.\n\n| Name | Rank |\n|-|-|\n| Ada | 3 |\n\n***\n\nThe end.'
  await expect(page.getByRole('button', { name: 'Import a folder' })).toBeVisible()
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File([text], 'Low Water.md'))
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
  }, book)
  await editor.getByRole('cell', { name: 'Ada' }).click()
  await page.keyboard.press('End')
  await page.keyboard.type('h')
  await saved()
  await picture(page, 'table')

  const openMenu = () => page.getByRole('button', { name: 'Import or export' }).click()
  await openMenu()
  await page.getByRole('menuitem', { name: 'Rich-text copy' }).click()
  await expect(page.getByText('on the clipboard')).toBeVisible()
  const html = await (electron?.evaluate(({ clipboard }) => clipboard.readHTML()) ??
    page.evaluate(async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()))
  expect(html).toMatch(/<em[^>]*>read<\/em>[^]*<td[^>]*>Adah<\/td>/)

  const edited = 'Chapter 1: Salt\nIt rained all day. The road was gone.\nNobody ever came.\nChapter 3: Flood\nAt last.'
  await openMenu()
  await choose(page, 'Import into this work', fileOf('phone.txt', edited))
  const dialog = page.getByRole('dialog')
  await expect(dialog.locator('ins')).toHaveText('ever')
  await picture(page, 'import-update')
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(page.getByText('Chapters updated: 1. Added: 1.')).toBeVisible()
  expect(await outline(call)).toEqual(['regular|Salt', 'regular|Ebb', 'regular|Flood'])

  const out = join(folder, 'out.md')
  await electron?.evaluate(
    ({ session }, path) => session.defaultSession.once('will-download', (_, item) => item.setSavePath(path)),
    out,
  )
  if (!electron) page.once('download', (download) => download.saveAs(out))
  await openMenu()
  await page.getByRole('menuitem', { name: 'Export the manuscript' }).click()
  await dialog.getByLabel('Format').selectOption('md')
  await dialog.getByLabel('Chapters').selectOption('range')
  await dialog.getByLabel('From').selectOption('1')
  await dialog.getByLabel('To', { exact: true }).selectOption('1')
  await picture(page, 'export')
  await dialog.getByRole('button', { name: 'Export' }).click()
  await expect
    .poll(() => readFile(out, 'utf8').catch(() => ''))
    .toBe('# Chapter 1: Salt\n\nIt rained all day. The road was *gone*.\n\nNobody ever came.\n')
})

test('a pasted table is saved, and the author can write on below it', async ({ launch }) => {
  const { page, call } = await launch('en')
  const { editor } = deskOf(page)
  const { id: workId } = await call('works.create', { title: 'Grid', language: 'en' })
  const [{ id: chapterId }] = await call('chapters.list', { workId })
  await page.getByRole('button', { name: /Grid/ }).click()
  await editor.click()
  await editor.evaluate((element) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData(
      'text/html',
      '<table><tr><th colspan="2">Status</th></tr><tr><td>Rank</td><td>3</td></tr></table>',
    )
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
  })
  await editor.getByRole('cell', { name: '3' }).click()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.type('Below.')
  await expect
    .poll(async () => (await call('chapters.text', { workId, chapterId })).plain)
    .toBe('Status\nRank\t3\nBelow.')
})

test('a folder of chapter files comes in numeric order', async ({ launch, folder }) => {
  const { page, call } = await launch()
  const book = join(folder, '潮汐')
  await mkdir(book)
  for (const name of ['第十章 落.txt', '第九章 涨.md', '楔子.txt', 'cover.jpg'])
    await writeFile(join(book, name), prose)
  await choose(page, '导入文件夹', book)
  await expect(page.getByLabel('书名')).toHaveValue('潮汐')
  await page.getByRole('button', { name: '导入', exact: true }).click()
  await expect(page.getByText('已导入 2 章。')).toBeVisible()
  expect(await outline(call)).toEqual(['prologue|楔子', 'regular|涨', 'regular|落'])
  expect((await call('backups.create', {})).works).toMatchObject([{ chapters: 2 }])
})
