import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { answers } from '../support/fourth-chapter'
import { openSampleIn, picture, test } from './fixtures'

/** The stored text as runs of one origin. */
async function origins({ call }, ref) {
  const { doc } = await call('chapters.text', ref)
  const spans = doc.content.flatMap(({ content = [] }) => content)
  return spans.map(({ text, marks }) => [marks?.find(({ type }) => type === 'origin')?.attrs.kind ?? 'typed', text])
}

test('what is typed, composed or pasted inside generated text has its own origin', async ({ launch, provider }) => {
  provider.script.writer = '潮水退了，石阶露出来。'
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi, provider)
  await desk.press('起草本章')
  await desk.press('放入正文修改')

  await desk.select('退了')
  await page.keyboard.press('ArrowRight')
  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'yi ban', selectionStart: 6, selectionEnd: 6 })
  // Autosave comes due while the pinyin is unconfirmed, and must leave it alone.
  await page.waitForTimeout(1000)
  expect((await fubi.call('chapters.text', desk.ref)).plain).toBe('潮水退了，石阶露出来。')
  await input.send('Input.insertText', { text: '一半' })
  await desk.select('石阶')
  await page.keyboard.press('ArrowRight')
  await page.waitForTimeout(100)
  await desk.editor.evaluate((editor) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', '<b>慢慢</b>')
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
  })

  // What is cut and pasted within the book keeps its origin.
  await desk.select('露出')
  await page.keyboard.press('ControlOrMeta+x')
  await expect(desk.editor).not.toContainText('露出')
  await page.keyboard.press('ControlOrMeta+v')

  await expect
    .poll(() => origins(fubi, desk.ref))
    .toEqual([
      ['generated', '潮水退了'],
      ['typed', '一半'],
      ['generated', '，石阶'],
      ['pasted', '<b>慢慢</b>'],
      ['generated', '露出来。'],
    ])
})

test('composition outlasts autosaves, a stream, new underlines and shortcuts @desktop', async ({
  launch,
  provider,
}) => {
  let finish
  const finished = new Promise((resolve) => (finish = resolve))
  provider.script.writer = async (reply) => {
    for (let open = true; open;) {
      await reply.text('潮水涨上来。\n', { size: 3, pauseMs: 20 })
      open = await Promise.race([finished, true])
    }
    await reply.finish()
  }
  const fubi = await launch()
  const { page, call } = fubi
  const desk = await openSampleIn(fubi, provider)
  const stored = async () => (await call('chapters.text', desk.ref)).plain
  const input = await page.context().newCDPSession(page)
  const compose = (text) =>
    input.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length })
  await desk.editor.click()
  await page.evaluate(() => {
    window.confirmed = []
    addEventListener('compositionend', ({ data }) => window.confirmed.push(data), true)
  })

  // One word follows another with no gap in which the input method is idle.
  await compose('bai lu')
  await input.send('Input.insertText', { text: '白鹭' })
  await compose('f')
  await expect.poll(stored).toBe('白鹭')

  const drafting = call('drafts.write', desk.ref)
  await call('entities.create', { workId: desk.ref.workId, name: '白鹭', type: 'character', since: null })
  await expect(page.getByRole('button', { name: '候选稿 1' })).toBeVisible()
  for (const pinyin of ['fe', 'fei', 'fei g', 'fei gu', 'fei guo']) {
    await compose(pinyin)
    await page.waitForTimeout(150)
  }
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'k', code: 'KeyK', modifiers: 2 })
  finish(false)
  expect((await drafting).text.length).toBeGreaterThan(20)
  await expect(desk.editor).toHaveText('白鹭fei guo')
  expect(await stored()).toBe('白鹭')
  await input.send('Input.insertText', { text: '飞过' })

  await expect.poll(stored).toBe('白鹭飞过')
  await expect(desk.editor.locator('.name')).toHaveText('白鹭')
  expect(await page.evaluate(() => window.confirmed)).toEqual(['白鹭', '飞过'])
  await expect(page.locator('.palette')).toBeHidden()
})

test('typing is saved while it goes on, and before a switch of chapter', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  const stored = async () => (await fubi.call('chapters.text', desk.ref)).plain
  await desk.editor.click()
  await page.keyboard.type('abcdefghijklmnopqrstuvwxyz', { delay: 80 })
  expect(await stored()).toMatch(/^abc/)
  if (!fubi.electron) {
    await page.route('**/chapters.save', (route) => route.abort())
    await page.keyboard.type('!')
    const [copy] = await Promise.all([page.waitForEvent('download'), page.getByText('另存一份到文件').click()])
    expect(await readFile(await copy.path(), 'utf8')).toMatch(/xyz!$/)
    await page.unrouteAll()
    await desk.editor.click()
    await page.keyboard.press('Backspace')
  }
  await page.keyboard.type('\n***end')
  await page.getByRole('button', { name: '1 空棚' }).click()
  await expect(desk.editor).toContainText('九尺七寸')
  expect(await stored()).toBe('abcdefghijklmnopqrstuvwxyz\n* * *\nend')
  const { doc } = await fubi.call('chapters.text', desk.ref)
  expect(new Set(doc.content.map(({ attrs }) => attrs.id)).size).toBe(3)
})

test('text that changed elsewhere during typing is kept, and so is the typing', async ({ launch }) => {
  const fubi = await launch()
  const desk = await openSampleIn(fubi)
  const { revision, doc } = await fubi.call('chapters.text', desk.ref)
  doc.content[0].content = [{ type: 'text', text: '别处写的。' }]
  await desk.editor.click()
  // Unconfirmed input holds the autosave, so the other write is sure to come first.
  const input = await fubi.page.context().newCDPSession(fubi.page)
  await input.send('Input.imeSetComposition', { text: 'zhe li', selectionStart: 6, selectionEnd: 6 })
  await expect(fubi.page.locator('.status-bar')).toContainText('正在保存')
  await fubi.call('chapters.save', { ...desk.ref, baseRevision: revision, doc })
  await input.send('Input.insertText', { text: '这里写的。' })

  await expect(fubi.page.getByText('这一章在别处改过了')).toBeVisible()
  await expect(desk.editor).toHaveText('别处写的。')
  await desk.tab('历史')
  await desk.panel.getByRole('button', { name: '冲突时留下的一份' }).first().click()
  await picture(fubi.page, 'version')
  await fubi.page.getByRole('button', { name: '恢复这个版本' }).click()
  await expect(desk.editor).toHaveText('这里写的。')

  // The same holds when the chapter is published from elsewhere.
  await desk.editor.click()
  await input.send('Input.imeSetComposition', { text: 'wan', selectionStart: 3, selectionEnd: 3 })
  await fubi.call('publishing.set', { workId: desk.ref.workId, chapterIds: [desk.ref.chapterId], state: 'published' })
  await expect(fubi.page.locator('.locked-note')).toBeVisible()
  await input.send('Input.insertText', { text: '晚了。' })
  await expect(desk.editor).toHaveText('这里写的。')
  await desk.saved()
  const [kept] = await fubi.call('versions.list', desk.ref)
  expect(await fubi.call('versions.text', { ...desk.ref, versionId: kept.id })).toBe('这里写的。晚了。')
})

test('fixing a finding on a draft takes the draft into the chapter, and undo takes the fix back', async ({
  launch,
  provider,
}) => {
  Object.assign(provider.script, answers)
  const fubi = await launch()
  const desk = await openSampleIn(fubi, provider)
  await desk.press('起草本章')
  await desk.press('检查')
  await expect(desk.bar).toContainText('1 处待裁决')
  await desk.card('连贯性 · 人物').getByRole('button', { name: '照此修改' }).click()
  await expect(desk.editor).toContainText('顾禾左手提着灯')
  await expect(desk.card('连贯性 · 人物')).toContainText('已修改')

  await desk.editor.press('ControlOrMeta+z')
  await expect(desk.editor).toContainText('顾禾右手提着灯')
  await expect(desk.card('连贯性 · 人物')).toContainText('待裁决')
})
