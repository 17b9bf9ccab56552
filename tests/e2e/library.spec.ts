import { expect } from '@playwright/test'
import { choose, openSampleIn, picture, test } from './fixtures'

test('a work is renamed, thrown away and put back', async ({ launch }) => {
  const fubi = await launch('en')
  const { page } = fubi
  await openSampleIn(fubi)
  await page.getByRole('button', { name: '2 The Old Road' }).click()
  await expect(page.locator('.ProseMirror')).toContainText('cattle grid')
  await picture(page, 'english')
  await page.getByRole('button', { name: 'About this work' }).click()
  await page.getByLabel('Title', { exact: true }).fill('<i>Low Water</i>')
  await picture(page, 'work-dialog')
  await page.getByRole('button', { name: 'Save' }).click()
  await fubi.call('works.createSample', { language: 'zh' })
  await page.getByRole('button', { name: 'Library' }).first().click()

  const book = page.getByRole('listitem').filter({ hasText: '<i>Low Water</i>' })
  await expect(book).toContainText('3 chapters')
  await picture(page, 'library')
  await book.getByRole('button', { name: 'Move to the trash' }).click()
  await expect(book).toHaveCount(0)
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(book).toBeVisible()
})

test('a file that is not text is refused with its cause', async ({ launch }) => {
  const { page, call } = await launch()
  const buffer = Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * 7) % 256))
  await choose(page, '导入书稿', { name: '书.txt', mimeType: 'text/plain', buffer })
  await expect(page.getByText('这不是纯文本文件')).toBeVisible()
  expect(await call('works.list')).toEqual([])
})

test('a key held in memory reaches its provider, and a wrong one is explained', async ({ launch, provider }) => {
  provider.script.writer = (reply, { headers }) =>
    headers.authorization === 'Bearer sk-right'
      ? reply.say('ready')
      : reply.error(401, { message: 'Incorrect API key' })
  const { page } = await launch('en')
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('button', { name: 'Add a provider' }).click()
  await page.getByLabel('Name').fill('Relay')
  await page.getByLabel('Address').fill(`${provider.url}/chat/completions`)
  await page.getByLabel('Model').fill('scripted')
  await page.getByLabel('Kept in').selectOption('session')
  await page.getByLabel('Key').fill('sk-wrong')
  await page.getByRole('button', { name: 'Save' }).click()
  const card = page.getByRole('article', { name: 'Relay' })
  await card.getByRole('button', { name: 'Test' }).click()
  await expect(card).toContainText('Relay did not accept the key')

  await card.getByRole('button', { name: 'Edit' }).click()
  await page.getByLabel('Key').fill('sk-right')
  await page.getByRole('button', { name: 'Save' }).click()
  await card.getByRole('button', { name: 'Test' }).click()
  await expect(card).toContainText('It answered')
  expect(provider.requests.at(-1).path).toBe('/v1/chat/completions')
})

test('in a work with no text yet, a thread is planted from the board, and a refusal is in Chinese', async ({
  launch,
}) => {
  const { page } = await launch()
  await page.getByRole('button', { name: '新建作品' }).click()
  await page.getByLabel('书名').fill('  ')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toHaveText('必填的一项是空的，或只有空格。')
  await page.getByLabel('书名').fill('渡口灯')
  await page.keyboard.press('Enter')
  await page.locator('.views [data-view=threads]').click()
  await page.getByRole('main').getByRole('button', { name: '埋伏笔' }).click()
  await page.getByLabel('名目').fill('无人点的灯')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('article', { name: /无人点的灯/ })).toBeVisible()
})

test('what fails after its dialog was closed is still told', async ({ launch }) => {
  const { page, electron } = await launch('en')
  test.skip(Boolean(electron), 'Only a call over HTTP can be held back')
  const held = new Promise((resolve) => page.route('**/call/works.create', resolve))
  await page.getByRole('button', { name: 'New work' }).click()
  await page.getByLabel('Title').fill('Salt')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Close' }).click()
  await (await held).abort()
  await expect(page.locator('.toast')).toContainText('cannot be reached')
})
