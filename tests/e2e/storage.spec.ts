import { mkdir, readdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { openSampleIn, picture, test } from './fixtures'

const markup = '<img src=x onerror=alert(1)><b>书</b>'

test('back up, restore beside, delete for good, and start again from a backup @desktop', async ({
  launch,
  folder,
  provider,
}) => {
  const library = join(folder, '我的 书房')
  const backups = join(folder, '备份')
  await mkdir(backups)
  await mkdir(join(folder, '.stfolder'))
  let fubi = await launch()
  let { page } = fubi
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).first().click()
  const dialog = () => page.getByRole('dialog')

  await expect(page.getByRole('alert')).toContainText('Syncthing 同步的文件夹')
  const desk = await openSampleIn(fubi, provider)
  await fubi.call('works.create', { title: markup, language: 'zh' })
  await desk.editor.click()
  await page.keyboard.insertText('备份前的最后一句。')
  await picture(page, 'storage-notice')
  await press('关闭', page.getByRole('alert'))

  await press('设置')
  await press('备份与存放')
  await press('更改…')
  await dialog().getByLabel('备份文件夹').fill(join(folder, '没有'))
  await press('保存', dialog())
  await expect(dialog().getByRole('alert')).toContainText('找不到文件夹')
  if (fubi.electron) {
    await fubi.electron.evaluate(
      ({ dialog }, path) => (dialog.showOpenDialog = async () => ({ filePaths: [path] })),
      backups,
    )
    await press('浏览…')
    await expect(dialog().getByLabel('备份文件夹')).toHaveValue(backups)
  } else await dialog().getByLabel('备份文件夹').fill(backups)
  await press('保存', dialog())
  await press('立即备份')
  await expect(page.getByRole('row', { name: /手动/ })).toBeVisible()
  expect((await readdir(backups)).join()).toMatch(/fubi-[\d-]+manual-\w+-\d\.zip/)
  await press('检查书房')
  await expect(page.getByText('没有发现问题。')).toBeVisible()
  await picture(page, 'storage-settings')
  await press('使用自己的服务器…')
  await dialog().getByLabel('地址').fill('mysql://localhost/fubi')
  await press('搬过去')
  await expect(dialog().getByRole('alert')).toContainText('postgres://user@host')
  await picture(page, 'storage-server')
  await press('取消', dialog())

  await press('恢复…')
  await expect(dialog()).toContainText(markup)
  await expect(dialog()).toContainText(provider.url)
  await expect(dialog().getByRole('button', { name: '恢复' })).toBeDisabled()
  await dialog().getByRole('checkbox', { name: /潮信/ }).check()
  await picture(page, 'storage-restore')
  await press('恢复', dialog())
  await expect(page.getByText('已恢复 1 部作品。')).toBeVisible({ timeout: 30_000 })
  const copy = (await fubi.call('works.list')).find(({ title }) => title === '潮信（恢复的副本）')

  await fubi.call('works.setTrashed', { workId: copy.id, trashed: true })
  await fubi.call('preferences.set', { place: null })
  await page.reload()
  await page.locator('.bin summary').last().click()
  await press('彻底删除')
  await dialog().getByLabel('输入书名以确认').fill('潮信')
  await press('彻底删除', dialog())
  await expect(dialog()).toContainText('书名不一致')
  await picture(page, 'storage-purge')
  await dialog().getByLabel('输入书名以确认').fill(copy.title)
  await press('彻底删除', dialog())
  await expect.poll(async () => (await fubi.call('works.list')).length).toBe(2)
  await fubi.quit()

  await rename(join(library, 'postgres', 'fubi.password'), join(folder, 'lost'))
  fubi = await launch(null)
  page = fubi.page
  await expect(page.getByRole('article', { name: /最近的完好备份/ })).toContainText('潮信')
  await expect(page.getByText(/ENOENT/)).toBeHidden()
  await picture(page, 'storage-rescue')
  await page.getByText('技术细节').click()
  await expect(page.getByText(/fubi\.password/)).toBeVisible()
  await press('从这份备份重新开始')
  await expect(page.getByRole('button', { name: /潮信/ })).toBeVisible({ timeout: 40_000 })
  await expect(page.getByText(/postgres-until-/)).toBeVisible()
  expect((await fubi.call('chapters.text', desk.ref)).plain).toBe('备份前的最后一句。')
})

test('markup in a book, its bible and a reply is shown as text on every screen', async ({ launch, provider }) => {
  const marked = (what) => `${what}<img class=injected src=x><b class=injected>粗</b>`
  const line = marked('顾禾走过长长的海塘')
  Object.assign(provider.script, {
    writer: line,
    style: { findings: [{ kind: 'stock', quote: line, problem: marked('毛病'), fix: marked('改法') }], score: 1 },
    extractor: { digest: marked('梗概'), entities: [], facts: [] },
  })
  const { page, call } = await launch()
  await call('providers.add', { name: marked('服务商'), protocol: 'openai', url: provider.url, model: marked('模型') })
  const { id: workId } = await call('works.create', { title: marked('书'), language: 'zh' })
  const ref = { workId, chapterId: (await call('chapters.list', { workId }))[0].id }
  await call('chapters.rename', { ...ref, title: marked('章') })
  await call('chapters.setText', { ...ref, text: marked('正文') })
  await call('plans.setBeats', { ...ref, beats: marked('要点') })
  const entities = [{ name: marked('人'), role: 'protagonist', facts: [{ field: 'location', value: marked('地') }] }]
  await call('bible.import', { workId, file: { entities, threads: [{ title: marked('伏笔'), planted: 1 }] } })
  await call('review.check', { ...ref, candidateId: (await call('drafts.write', ref)).id })

  async function expectOnlyText() {
    await expect(page.locator('main, .desk').last()).not.toBeEmpty()
    await page.waitForTimeout(250)
    await expect(page.locator('.injected')).toHaveCount(0)
  }
  await page
    .getByRole('button', { name: /书<img/ })
    .first()
    .click()
  await expect(page.locator('aside.panel')).toContainText(marked('毛病'))
  for (const place of [page.locator('aside.panel').getByRole('tab'), page.locator('.views [data-view]')]) {
    expect(await place.count()).toBeGreaterThan(3)
    for (const each of await place.all()) await each.click().then(expectOnlyText)
  }
  await page.getByRole('button', { name: '设置', exact: true }).click()
  await expect(page.getByText(marked('服务商')).first()).toBeVisible()
  await expectOnlyText()
})

test('a work that was backed up in the trash is on the shelf once it is restored', async ({ launch }) => {
  const { page, call } = await launch()
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).first().click()
  const { id: workId } = await call('works.create', { title: '旧稿', language: 'zh' })
  await call('works.setTrashed', { workId, trashed: true })
  await press('设置')
  await press('备份与存放')
  await press('立即备份')
  await expect(page.getByRole('row', { name: /手动/ })).toBeVisible()
  await call('purge.work', { workId })
  await press('恢复…')
  await page.getByRole('dialog').getByRole('checkbox', { name: /旧稿/ }).check()
  await press('恢复', page.getByRole('dialog'))
  await expect(page.getByText('已恢复 1 部作品。')).toBeVisible({ timeout: 30_000 })
  await page.reload()
  await expect(page.locator('.book')).toContainText('旧稿')
})
