import { expect } from '@playwright/test'
import { openSampleIn, test } from './fixtures'

test('a save that fails is shown, keeps the author in the chapter, and is tried again', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  await page.route('**/call/chapters.save', (route) => route.abort())
  await desk.editor.click()
  await page.keyboard.insertText('不能丢的一句。')
  await expect(page.locator('.status-bar')).toContainText('未能保存')
  await page.getByRole('button', { name: '1 空棚' }).click()
  await expect(page.locator('.toast')).toContainText('连不上伏笔')
  await expect(desk.editor).toHaveText('不能丢的一句。')

  await page.unroute('**/call/chapters.save')
  await desk.saved()
  expect((await fubi.call('chapters.text', desk.ref)).plain).toBe('不能丢的一句。')
})

test('a page that is reloaded in the middle of a stream shows all of it', async ({ launch, provider }) => {
  const text = Array.from({ length: 150 }, (_, at) => `第${at}句。`).join('')
  provider.script.writer = (reply) => reply.text(text, { size: 5, pauseMs: 25 })
  const fubi = await launch()
  const desk = await openSampleIn(fubi, provider)
  await desk.press('起草本章')
  await expect(desk.draft).toContainText('第5句')
  await fubi.page.reload()
  await expect(desk.draft).toHaveText(text)
})

test('a new chapter opens though its event comes late', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  await page.addInitScript(() => {
    const listen = EventSource.prototype.addEventListener
    EventSource.prototype.addEventListener = function (type, hear) {
      listen.call(this, type, (event) => setTimeout(hear, 400, event))
    }
  })
  await page.reload()
  await openSampleIn(fubi)
  await page.getByRole('button', { name: '新的一章' }).click()
  await expect(page.locator('.chapter-title')).toContainText('第五章')
})

test('a view that cannot be drawn says so, and the rest of the window goes on', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  await page.route('**/call/rules.list', (route) => route.fulfill({ json: { value: 1 } }))
  await page.locator('.views [data-view=craft]').click()
  await page.getByRole('button', { name: '规则', exact: true }).click()
  await expect(page.getByText('这一页出错了')).toBeVisible()
  await page.locator('.views [data-view=write]').click()
  await expect(desk.editor).toBeVisible()
})
