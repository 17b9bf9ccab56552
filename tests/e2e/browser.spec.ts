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
