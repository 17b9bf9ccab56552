import { expect } from '@playwright/test'
import { openSampleIn, picture, test } from './fixtures'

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
    const listen = WebSocket.prototype.addEventListener
    WebSocket.prototype.addEventListener = function (type, hear) {
      listen.call(this, type, (event) => setTimeout(hear, event.data?.includes('"changed"') ? 400 : 0, event))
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

test('beats that cannot be read say so, and are read on a retry', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  await page.route('**/call/plans.get', (route) => route.abort())
  await openSampleIn(fubi)
  const retry = page.locator('.plan').getByRole('button', { name: '再试一次' })
  await expect(retry).toBeVisible()
  await picture(page, 'beats-unread')
  await page.unroute('**/call/plans.get')
  await retry.click()
  await expect(page.locator('.plan').getByRole('textbox').first()).toHaveValue(/顾禾夜探/)
  await expect(retry).toBeHidden()
})

test('six calls that hang leave typing and Stop working', async ({ launch, provider }) => {
  provider.script.writer = () => undefined
  const fubi = await launch()
  const { page, call } = fubi
  const desk = await openSampleIn(fubi, provider)
  const { workId } = desk.ref
  for (const title of '甲乙丙丁戊己') {
    const { id } = await call('chapters.create', { workId, title })
    await call('plans.setBeats', { workId, chapterId: id, beats: `等${title}。` })
    await page.getByRole('button', { name: new RegExp(`\\d ${title}`) }).click()
    await expect(page.getByText(`等${title}。`).first()).toBeVisible()
    await desk.press('起草本章')
    await expect(desk.bar.getByRole('button', { name: '停止' })).toBeVisible()
  }
  await desk.press('停止')
  await expect(desk.bar.getByRole('button', { name: '停止' })).toBeHidden()

  await page.getByRole('button', { name: '4 十二座坟' }).click()
  await desk.editor.click()
  await page.keyboard.insertText('照样存得下。')
  await expect.poll(async () => (await call('chapters.text', desk.ref)).plain).toBe('照样存得下。')
})

test('a tab whose Fubi has stopped says so, stops trying, and hands over its last typing', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  await desk.editor.click()
  await page.route('**/call/chapters.save', (route) => route.abort())
  await page.keyboard.insertText('最后的一句。')
  await fubi.server.stop()
  const dialog = page.getByRole('dialog', { name: '伏笔已经停止' })
  await expect(dialog).toContainText('还没有保存')
  await picture(page, 'server-ended')

  const requests = []
  page.on('request', (request) => request.url().includes('/call/') && requests.push(request.url()))
  expect(await fubi.downloaded(() => dialog.getByRole('button', { name: '另存一份到文件' }).click())).toBe(
    '最后的一句。',
  )
  await page.waitForTimeout(1500)
  expect(requests).toEqual([])
})

test('a tab whose connection drops finds it again, with what changed meanwhile', async ({ launch }) => {
  const fubi = await launch()
  const { page, call } = fubi
  let drop
  await page.routeWebSocket(/events/, (socket) => {
    const server = socket.connectToServer()
    drop = { deafen: () => server.onMessage(() => undefined), close: () => socket.close() }
  })
  await page.reload()
  const desk = await openSampleIn(fubi)
  drop.deafen()
  await call('chapters.setText', { ...desk.ref, text: '断线时写的。' })
  await drop.close()
  await expect(desk.editor).toHaveText('断线时写的。')
})
