import { expect } from '@playwright/test'
import { deskOf, openSampleIn, picture, test } from './fixtures'

const sentences = (count, word) => Array.from({ length: count }, (_, at) => `第${at}回${word}水漫过了石阶。`).join('')

async function versionTexts({ call }, ref) {
  const versions = await call('versions.list', ref)
  return Promise.all(versions.map(({ id }) => call('versions.text', { ...ref, versionId: id })))
}

test('what is pasted over, deleted or typed over is a version, which shows its loss and puts it back', async ({
  launch,
}) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  const stored = (text) => expect.poll(async () => (await fubi.call('chapters.text', desk.ref)).plain).toBe(text)
  const [typed, pasted, second] = [sentences(40, '潮'), sentences(40, '河'), sentences(12, '雨')]
  await desk.editor.click()
  await page.keyboard.insertText(typed.slice(0, 96))
  await stored(typed.slice(0, 96))
  await page.keyboard.insertText(typed.slice(96))
  await stored(typed)
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText(pasted)
  await stored(pasted)
  expect(await versionTexts(fubi, desk.ref)).toContain(typed)

  await page.keyboard.press('Enter')
  await page.keyboard.insertText(second)
  await stored(`${pasted}\n${second}`)
  for (let left = second.length; left > 0; left--) await page.keyboard.press('Backspace', { delay: 10 })
  await stored(pasted)
  expect(await versionTexts(fubi, desk.ref)).toContain(`${pasted}\n${second}`)

  await desk.tab('历史')
  await desk.panel.getByRole('button', { name: '此后删去：第0回雨水' }).click()
  await picture(page, 'history-removed')
  await page.getByRole('dialog').getByRole('button', { name: '放回' }).dblclick()
  await stored(`${pasted}\n${second}`)
  await expect(page.getByRole('dialog')).toBeHidden()
  await desk.editor.press('ControlOrMeta+z')
  await stored(pasted)

  await fubi.call('preferences.set', { language: 'en' })
  await picture(page, 'history-versions')
  await page.getByRole('button', { name: '1 空棚' }).click()
  await desk.panel.getByRole('searchbox').fill('第39回')
  await expect(desk.panel.getByRole('article')).toHaveCount(1)
  await picture(page, 'history-search')
  await desk.panel.getByRole('button', { name: 'Put back' }).click()
  await expect(desk.editor).toContainText(typed)
})

test('undo and redo outlive a switch of chapter, and an emptied chapter is accepted again @desktop', async ({
  launch,
}) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  const first = async () => (await fubi.call('chapters.list', { workId: desk.ref.workId }))[0]
  async function visit(name, words) {
    await page.locator('.binder').getByRole('button', { name }).click()
    await expect(page.getByRole('textbox', { name: '章名' })).toHaveValue(words)
  }
  const titles = (await fubi.call('chapters.list', { workId: desk.ref.workId })).map(({ title }) => title)
  const [there, back] = [1, 0].map((at) => () => visit(`${at + 1} ${titles[at]}`, titles[at]))
  await back()
  const { length } = await first()
  await desk.editor.press('ControlOrMeta+a')
  await page.keyboard.press('Backspace')
  await expect.poll(first).toMatchObject({ length: 0 })
  await there()
  await back()
  await desk.editor.press('ControlOrMeta+z')
  await expect(desk.editor).toContainText('九尺七寸')
  await expect.poll(first).toMatchObject({ length, status: 'accepted' })
  await expect(desk.editor.locator('.name').first()).toBeVisible()
  await there()
  await back()
  await desk.editor.press('ControlOrMeta+Shift+z')
  await expect.poll(first).toMatchObject({ length: 0 })
})

test('two tabs that type in the scratchpad, the beats or a title lose no line', async ({ launch }) => {
  const fubi = await launch()
  test.skip(Boolean(fubi.electron), 'The desktop has one window')
  const desk = await openSampleIn(fubi)
  const other = await fubi.page.context().browser().newPage()
  await other.goto(fubi.server.url)
  const tabs = [fubi.page, other]
  for (const page of tabs) await deskOf(page).tab('便笺')

  for (const name of ['便笺', '细纲']) {
    const [one, two] = tabs.map((page) => page.getByRole('textbox', { name }))
    async function add(box, line) {
      await box.press('ControlOrMeta+End')
      await box.page().keyboard.insertText(`\n${line}`)
    }
    await add(one, '甲一')
    await expect(two).toHaveValue(/甲一$/)
    await add(two, '乙一')
    await deskOf(other).saved()
    await Promise.all([add(one, '甲二'), add(two, '乙二')])
    for (const box of [one, two]) await expect(box).toHaveValue(/甲一\n乙一\n(甲二\n乙二|乙二\n甲二)$/)
  }

  const { page } = fubi
  await page.getByRole('textbox', { name: '便笺' }).fill('只剩这')
  // Pinyin that is not yet confirmed is not saved, and so never counts as removed.
  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'yi hang', selectionStart: 7, selectionEnd: 7 })
  await expect(other.getByRole('textbox', { name: '便笺' })).toHaveValue('只剩这')
  await input.send('Input.insertText', { text: '一行' })
  await expect(other.getByRole('textbox', { name: '便笺' })).toHaveValue('只剩这一行')
  await desk.panel.getByText('删去的文字').click()
  await expect(desk.card('便笺')).toContainText('乙一')
  await picture(page, 'scratchpad-removed')
  await desk.panel.getByRole('button', { name: '放回' }).click()
  await expect(other.getByRole('textbox', { name: '便笺' })).toHaveValue(/^只剩这一行\n甲一\n乙一/)

  const [one, two] = tabs.map((each) => each.getByRole('textbox', { name: '章名' }))
  await one.fill('甲题')
  await expect(two).toHaveValue('甲题')
  await page.waitForTimeout(2000)
  await two.fill('乙题')
  await expect(one).toHaveValue('乙题')
  await desk.tab('历史')
  await desk.panel.getByText('章名、细纲和要求里删去的').click()
  await desk.card('章名').filter({ hasText: '甲题' }).getByRole('button', { name: '放回' }).click()
  await expect(two).toHaveValue('甲题')
})

test('“Published up to here” takes in the chapters that were never accepted, and says so', async ({ launch }) => {
  const fubi = await launch('en')
  const { page, call } = fubi
  const { workId, chapterId } = (await openSampleIn(fubi)).ref
  await call('structure.move', { workId, chapterId, position: 2 })
  await call('chapters.setText', { workId, chapterId, text: 'The tide went out.' })
  await call('structure.insert', { workId, position: 3 })
  await page.getByRole('button', { name: 'Serial', exact: true }).click()
  await page.getByRole('button', { name: 'Published up to here' }).nth(1).click()
  await expect(page.locator('.toast')).toContainText(
    /3 chapters are published.*1 of them had not been accepted.*1 has no text/,
  )
  const statuses = async () => (await call('chapters.list', { workId })).map(({ status }) => status).join()
  expect(await statuses()).toBe('published,published,planned,published,accepted')
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect.poll(statuses).toBe('accepted,writing,planned,accepted,accepted')
})
