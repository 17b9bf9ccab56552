import { expect } from '@playwright/test'
import { deskOf, openSampleIn, picture, test } from './fixtures'
import { seriousAxeFindings } from './inspection'

const expectAccessible = async (page) => expect.soft(await seriousAxeFindings(page)).toEqual([])

/** What a walk through the window needs. Motion is reduced, so that no colour is judged halfway through a fade. */
async function handsOn({ page, downloaded }) {
  await page.emulateMedia({ reducedMotion: 'reduce' })
  const dialog = page.locator('dialog[open]').last()
  return {
    dialog,
    button: (name, within = page) => within.getByRole('button', { name, exact: true }).click(),
    async command(words) {
      await expect(dialog).toBeHidden()
      await page.keyboard.press('ControlOrMeta+k')
      await expect(page.locator('.palette input')).toBeFocused()
      await page.keyboard.insertText(words)
      await page.keyboard.press('Enter')
    },
    paste: (forms) =>
      page.locator('.ProseMirror').evaluate((editor, forms) => {
        const clipboardData = new DataTransfer()
        for (const [type, text] of Object.entries(forms)) clipboardData.setData(type, text)
        editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
      }, forms),
    async look(name) {
      await picture(page, name)
      await expectAccessible(page)
    },
    downloaded,
  }
}

const fromWord = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style>p.MsoNormal{color:red}</style></head><body>
<!--StartFragment--><p class=MsoNormal style='text-indent:21pt;mso-bidi-font-weight:bold'><span style='font-family:宋体'>　　潮水退了,石阶露出来.</span><o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p class=MsoListParagraph><![if !supportLists]><span style='mso-list:Ignore'>1.</span><![endif]>她说:"<span style='font-weight: 700'>走吧</span>..."<span style="display: none">本书首发于某某网</span><br>&nbsp;&nbsp;灯\u200b灭了。</p>
<p>***</p><h2>尾</h2><!--EndFragment--></body></html>`

test('a chapter is pasted, tidied, boxed, searched, replaced, named and restored', async ({ launch }) => {
  const fubi = await launch()
  const { page, call } = fubi
  const { keyboard } = page
  const desk = await openSampleIn(fubi)
  const { dialog, button, command, paste, look } = await handsOn(fubi)
  const stored = () => call('chapters.text', desk.ref)
  const expectPlain = (plain) => expect.poll(async () => (await stored()).plain).toBe(plain)

  await test.step('paste from Word arrives clean, and one key tidies it', async () => {
    await expect(desk.editor).toBeFocused()
    await paste({ 'text/html': fromWord, 'text/plain': 'unused' })
    await expectPlain('潮水退了,石阶露出来.\n她说:"走吧..."\n灯灭了。\n* * *\n尾')
    await expect(desk.editor.locator('> *')).toHaveCount(5)
    await expect(desk.editor.locator('strong')).toHaveText(['走吧'])
    await keyboard.press('Enter')
    await keyboard.press('Enter')
    await keyboard.insertText('　　雨停了?')
    await keyboard.press('ControlOrMeta+Shift+l')
    await expectPlain('潮水退了，石阶露出来。\n她说：“走吧……”\n灯灭了。\n* * *\n尾\n雨停了？')
    await expect(desk.editor.locator('> *')).toHaveCount(6)
    await expect(desk.editor.locator('strong')).toHaveText(['走吧'])
  })

  await test.step('boxes and tables count, and an author’s note does not', async () => {
    await keyboard.press('Enter')
    await keyboard.press('ControlOrMeta+Alt+b')
    await keyboard.insertText('获得：铜铃')
    await keyboard.press('Enter')
    await keyboard.insertText('潮位加一')
    await keyboard.press('Enter')
    await keyboard.press('Enter')
    await command('作者有话说')
    await keyboard.insertText('明天请假，石阶见。')
    await keyboard.press('Enter')
    await keyboard.press('Enter')
    await button('插入')
    await page.getByRole('menuitem', { name: '插入表格' }).click()
    await expect(desk.editor).toBeFocused()
    await keyboard.insertText('力量')
    await keyboard.press('Tab')
    await keyboard.insertText('12')
    await command('在右边加一列')
    await expect(desk.editor.locator('td')).toHaveCount(9)
    await expect.poll(async () => (await stored()).plain).toMatch(/雨停了？\n获得：铜铃\n潮位加一\n力量\t12$/)
    await expect(page.locator('.status-bar')).toContainText(/今日 42 \/ .*本章 42 \//)
    await desk.tab('便笺')
    await desk.panel.getByRole('textbox').fill('铜铃为什么没有舌？')
    await expect.poll(() => call('scratchpad.get', { workId: desk.ref.workId })).toBe('铜铃为什么没有舌？')
    await look('blocks')
  })

  await test.step('a snapshot is named, compared by words and restored', async () => {
    await keyboard.press('ControlOrMeta+Shift+s')
    await dialog.getByLabel('名称').fill('初稿')
    await keyboard.press('Enter')
    await expect(dialog).toBeHidden()
    await keyboard.press('ControlOrMeta+f')
    await keyboard.insertText('石阶')
    await keyboard.press('Enter')
    await expect(page.getByRole('search')).toContainText('1 / 2')
    await page.getByLabel('替换为').fill('台阶')
    await expect(desk.editor.locator('.found')).toHaveCount(2)
    await look('find')
    await button('全部替换')
    await expect(desk.editor).toContainText('明天请假，台阶见。')
    await desk.panel.getByRole('button', { name: /^初稿/ }).click()
    await expect(dialog.locator('del')).toHaveText(['石阶', '石阶'])
    await expect(dialog.locator('ins')).toHaveText(['台阶', '台阶'])
    await look('diff')
    await button('恢复这个版本')
    await expect(desk.editor).toContainText('石阶露出来')
  })

  await test.step('the book and its bible are searched, replaced after a preview, and put back by one undo', async () => {
    const { workId } = desk.ref
    const totals = async (text) => [
      (await call('search.text', { workId, text })).total,
      (await call('search.entries', { workId, text })).total,
    ]
    const before = await totals('铜铃')
    await command('铜铃')
    const pane = page.getByRole('search')
    await pane.locator('.hits > button').first().click()
    await expect(desk.editor.locator('.chosen')).toHaveText('铜铃')
    await expect(desk.editor).not.toContainText('潮水退了')
    await page.getByLabel('替换为').fill('银铃')
    await look('find-book')
    await button('全书替换…')
    await dialog
      .getByRole('checkbox', { name: /第四章/ })
      .first()
      .uncheck()
    await look('replace')
    await button(`替换 ${before[0] + before[1] - 1} 处`)
    await expect(desk.editor).toContainText('银铃')
    expect(await totals('铜铃')).toEqual([1, 0])
    await button('撤销替换')
    await expect(desk.editor).not.toContainText('银铃')
    expect(await totals('铜铃')).toEqual(before)
    await page.getByLabel('替换为').press('Escape')
    await expect(pane).toBeHidden()
  })

  await test.step('a page from the web arrives without its layout, ruby or watermarks', async () => {
    await desk.editor.press('ControlOrMeta+a')
    await paste({
      'text/html': `<meta charset="utf-8"><b style="font-weight:normal"><table><tr><td><div id="content">&emsp;&emsp;<ruby>潮<rt>cháo</rt></ruby>来了。<br><br>
        &emsp;&emsp;<a href="/x"><span style="font-style:italic">灯</span></a>还亮着。<img src="x.png"><i hidden>某某网</i><script>1</script></div></td></tr></table></b>
        <table><tr><th>力量</th><td>12</td></tr></table><ul><li>盐</li><li>铁</li></ul>`,
    })
    await expect(desk.editor.locator('p')).toHaveText(['潮来了。', '灯还亮着。', '力量', '12', '盐', '铁'])
    await expect(desk.editor.locator('td, strong, em')).toHaveText(['灯', '力量', '12'])
  })

  await test.step('the page takes the author’s font, size, width, theme and focus', async () => {
    await button('字体与版面')
    await dialog.getByLabel('字号').selectOption('24')
    await dialog.getByLabel('版心宽度').selectOption('560')
    await dialog.getByLabel('字体', { exact: true }).selectOption('sans')
    await dialog.getByLabel('主题').selectOption('night')
    await dialog.getByLabel(/打字机滚动/).click()
    await expect(dialog.getByLabel(/打字机滚动/)).toBeChecked()
    await expect(dialog).toHaveCSS('animation-name', 'none')
    await look('look')
    await keyboard.press('Escape')
    await expect(desk.editor).toHaveCSS('font-size', '24px')
    await expect(desk.editor).toHaveCSS('font-family', /system-ui/)
    await expect(desk.editor).toHaveCSS('width', '560px')
    await keyboard.press('ControlOrMeta+Shift+Enter')
    await expect(desk.panel).toBeHidden()
    await desk.editor.focus()
    const caretTop = () => page.evaluate(() => getSelection().getRangeAt(0).getBoundingClientRect().top)
    await keyboard.type('\n一')
    const eyeLevel = await caretTop()
    await keyboard.type('\n二\n三\n四')
    expect(Math.abs((await caretTop()) - eyeLevel)).toBeLessThan(3)
    await look('focus')
    await keyboard.press('Escape')
    await expect(desk.panel).toBeVisible()
  })
})

test('chapters are dragged, put in volumes, published, unlocked and traced to their prompt', async ({
  launch,
  provider,
}) => {
  provider.script.writer = '潮水退了，石阶露出来。'
  const fubi = await launch()
  const { page, call } = fubi
  const { keyboard } = page
  const desk = await openSampleIn(fubi, provider)
  const { workId } = desk.ref
  const { dialog, button, command, look, downloaded } = await handsOn(fubi)
  const row = (name) => page.locator('.binder li', { hasText: name })
  const titles = async () => (await call('chapters.list', { workId })).map(({ title }) => title)
  const [first, second, third, fourth] = await titles()

  await test.step('a generated passage leads to its draft, decision and prompt, and into the reports', async () => {
    await desk.press('起草本章')
    await expect(row(fourth).getByRole('img', { name: '有候选稿待定' })).toBeVisible()
    await desk.press('放入正文修改')
    await desk.editor.click()
    await keyboard.insertText('<她>笑了。')
    await command('谁写了什么')
    await expect(page.locator('.origins')).toContainText('模型生成 64.7%')
    await desk.editor.getByText('潮水退了').click()
    await look('origins')
    const report = await downloaded(() => button('导出本章来源报告'))
    expect(report).toContain(
      '<span class="generated">潮水退了，石阶露出来。</span><span class="typed">&lt;她&gt;笑了。</span>',
    )
    expect(report).toMatch(/<td>scripted<\/td><td>[^<]+<\/td><td>放入正文/)
    await button('这段的来历')
    const trail = page.locator(':has(> .row > h2:text("这是从哪来的"))')
    await expect(trail).toContainText(/放入正文[^]*潮水退了/)
    await trail.locator('summary.stage').click()
    await picture(page, 'trace')
    await expect(trail).toContainText('九尺七寸')
    await command('转到：写作')
    await button('关闭', page.locator('.origins'))
  })

  await test.step('the binder reorders by mouse and by keyboard, and has volumes', async () => {
    await command('新的一章')
    await expect(page.getByLabel('章名')).toHaveValue('')
    await page.getByLabel('章名').fill('新章')
    await row('新章').dragTo(row(fourth), { targetPosition: { x: 60, y: 4 } })
    await expect.poll(titles).toEqual([first, second, third, '新章', fourth])
    await row('新章').getByRole('button').first().press('Alt+ArrowDown')
    await expect.poll(titles).toEqual([first, second, third, fourth, '新章'])
    await expect(row('5 新章').getByRole('button').first()).toBeFocused()
    await keyboard.press('ArrowUp')
    await keyboard.press('Tab')
    await keyboard.press('Enter')
    await look('binder-menu')
    await page.getByRole('menuitem', { name: '从这一章起另开一卷' }).click()
    await dialog.getByLabel('卷名').fill('第二卷 北上')
    await keyboard.press('Enter')
    await row('第二卷 北上').getByRole('button').first().click()
    await expect(row('新章')).toBeHidden()
    await row('第二卷 北上').dragTo(row('第一卷'), { targetPosition: { x: 60, y: 4 } })
    await expect.poll(titles).toEqual([fourth, '新章', first, second, third])
    await button('撤销')
    await expect.poll(titles).toEqual([first, second, third, fourth, '新章'])
    await command('5')
    await expect(page.getByLabel('章名')).toHaveValue('新章')
  })

  await test.step('published chapters are locked, and what changes after unlocking is listed', async () => {
    await page.locator('.status-bar').getByText('存稿 3 章').click()
    await button('设定目标…')
    await dialog.getByLabel('每日目标').fill('10')
    await keyboard.press('Enter')
    await expect(page.locator('.calendar .reached')).toHaveAttribute('title', '手写 6 · 取自模型 11')
    await page.getByRole('button', { name: '已发布到这一章' }).nth(1).click()
    await expect(page.locator('.status-bar')).toContainText('存稿 1 章')
    const table = await downloaded(() => button('导出全书来源报告'))
    expect(table).toContain(`第四章　${fourth},17,6,0,0,11,64.7%,scripted`)

    await command(first)
    await expect(desk.editor).toHaveAttribute('contenteditable', 'false')
    await expect(page.getByLabel('章名')).not.toBeEditable()
    await desk.select('面要坨了')
    await look('published')
    await command('在前面插入一章')
    await expect(page.getByText('这会改变已发布章节的章号')).toBeVisible()
    await command('连载')
    await button('批量解锁…')
    await button('解锁', dialog)
    await command(first)
    await expect(desk.editor).toHaveAttribute('contenteditable', 'true')
    await desk.editor
      .locator('p')
      .first()
      .click({ position: { x: 1, y: 10 } })
    await keyboard.insertText('改过一句。')
    await expect(row(first).getByRole('img', { name: /发布之后改过/ })).toBeVisible()
    await command('连载')
    await button('已完结')
    await expect.poll(async () => (await call('works.get', { workId })).state).toBe('completed')
    await look('serial')
    await button('看改动')
    await expect(dialog.locator('ins')).toHaveText(['改过一句。'])
    await button('已同步，重新锁定', dialog)
    await button('重新锁定没改过的 1 章')
    await expect(page.getByText('已发布并锁定 2 章')).toBeVisible()
  })
})

test('English is spelt with the bible’s names, and the app reopens at the caret @desktop', async ({ launch }) => {
  let fubi = await launch('en')
  const { page, call } = fubi
  const desk = await openSampleIn(fubi)
  const { look } = await handsOn(fubi)
  const requests = []
  page.context().on('request', (request) => requests.push(request.url()))
  await call('entities.create', { workId: desk.ref.workId, name: 'Ysolde Varrow', type: 'character', since: null })
  await desk.editor.click()
  await page.keyboard.insertText('Ysolde’s lamp didn’t recieve the glimmerfish, said Varow. ')
  await expect(desk.editor.locator('.misspelt')).toHaveText(['recieve', 'glimmerfish', 'Varow'])
  await page.keyboard.press('F7')
  await page.getByRole('menuitem', { name: 'receive' }).click()
  await desk.editor.getByText('Varow').click({ button: 'right' })
  await expect(page.getByRole('menuitem').first()).toHaveText('Varrow')
  await page.keyboard.press('Escape')
  await desk.editor.getByText('glimmerfish').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Add to this work’s words' }).click()
  await expect(desk.editor.locator('.misspelt')).toHaveText(['Varow'])
  expect(requests.filter((url) => new URL(url).host !== new URL(page.url()).host)).toEqual([])
  await expect(page.locator('.status-bar')).toContainText('Chapter: 8 /')
  await page.keyboard.press('ControlOrMeta+k')
  await look('palette')
  await page.keyboard.press('Escape')

  await desk.editor.locator('p').click({ position: { x: 1, y: 10 } })
  await page.keyboard.type('So ')
  await expect.poll(async () => (await call('chapters.text', desk.ref)).caret).toBe(4)
  await fubi.quit()
  fubi = await launch('en')
  await expect(deskOf(fubi.page).editor).toBeFocused()
  await fubi.page.keyboard.type('then ')
  await expect(deskOf(fubi.page).editor).toContainText('So then Ysolde’s lamp didn’t receive')
})

test('every view, tab and page of settings is reached by keyboard @desktop', async ({ launch }) => {
  const fubi = await launch('en')
  const { page } = fubi
  const { command } = await handsOn(fubi)
  const desk = await openSampleIn(fubi)

  await expect(desk.editor).toBeFocused()
  await page.keyboard.press('F6')
  await page.keyboard.press('F6')
  for (const tab of await desk.panel.getByRole('tab').all()) {
    await expect(tab).toBeFocused()
    await page.keyboard.press('ArrowRight')
  }
  for (const name of [...(await page.locator('.views button').allTextContents()), 'Continue this book']) {
    await command(`Go to: ${name}`)
    await expect(page.locator('.views [aria-current=true]')).toHaveText(name)
  }
  await page.keyboard.press('ControlOrMeta+,')
  const pages = page.locator('.settings .side-items')
  await pages.waitFor()
  for (const name of await pages.getByRole('button').allTextContents()) {
    await command(`Settings: ${name}`)
    await expect(pages.locator('[aria-current=true]')).toHaveText(name)
  }
})
