import { expect } from '@playwright/test'
import { openSampleIn, picture, test } from './fixtures'

test('native menus run commands, and a failing save is shown, holds the window and is retried @desktop', async ({
  launch,
}) => {
  test.skip(test.info().project.name !== 'desktop', 'Only the desktop has them')
  const fubi = await launch()
  const { page, electron } = fubi
  const desk = await openSampleIn(fubi)
  const menus = () =>
    electron.evaluate(({ Menu }) =>
      Menu.getApplicationMenu().items.flatMap(({ label, submenu }) =>
        submenu.items.map((item) => `${label} ${item.label} ${item.accelerator ?? ''}`.trim()),
      ),
    )
  await expect
    .poll(menus)
    .toEqual(expect.arrayContaining(['文件 退出', '编辑 在本章查找 Ctrl+F', '格式 一键排版 Ctrl+Shift+L']))
  await electron.evaluate(({ Menu }) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items)
    items.find(({ label }) => label === '插入表格').click()
  })
  await expect(desk.editor.locator('td')).toHaveCount(6)
  await desk.saved()

  await electron.evaluate(({ ipcMain }) => {
    const handle = ipcMain._invokeHandlers.get('fubi:call')
    globalThis.failing = true
    ipcMain._invokeHandlers.set('fubi:call', (event, method, input) =>
      handle(event, globalThis.failing && method === 'chapters.save' ? 'no.such' : method, input),
    )
  })
  await page.keyboard.insertText('不能丢的一句。')
  await expect(page.locator('.status-bar').getByRole('alert')).toContainText('未能保存')
  await electron.evaluate(({ app }) => app.quit())
  await expect(page.getByText('还有文字没能保存')).toBeVisible()
  await picture(page, 'save-failed')
  await electron.evaluate(() => (globalThis.failing = false))
  await desk.saved()
  expect((await fubi.call('chapters.text', desk.ref)).plain).toBe('不能丢的一句。')
})
