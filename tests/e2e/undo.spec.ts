import { expect } from '@playwright/test'
import { bookOf, fact, person, scriptedParser } from '../support/parsing'
import { character, outlined } from '../support/planning'
import { openSampleIn, picture, test } from './fixtures'

const base64 = (text) => Buffer.from(text).toString('base64')
const buttonIn = (within, name) => within.getByRole('button', { name, exact: true })
const show = (page, view) => page.locator(`.views [data-view=${view}]`).click()

/** A double click whose second click comes once `settled` holds, as a hand's does after the window has redrawn. */
async function slowDoubleClick(page, target, settled) {
  await target.click()
  await settled()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
}

test('a double click trashes one book, and that can be undone after a reload', async ({ launch }) => {
  const { page, call } = await launch('en')
  for (const title of ['Ebb', 'Flood', 'Slack']) await call('works.create', { title, language: 'en' })
  const books = page.locator('.book')
  await expect(books).toHaveCount(3)
  await books.first().hover()
  await slowDoubleClick(page, buttonIn(page, 'Move to the trash').first(), () => expect(books).toHaveCount(2))
  await page.reload()
  await expect(books).toHaveCount(2)
  await buttonIn(page, 'Search or run a command').click()
  await page.keyboard.type('Undo a recent')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toContainText('Removed: ')
  await picture(page, 'recent-acts')
  await buttonIn(page.getByRole('dialog'), 'Undo').click()
  await expect(books).toHaveCount(3)
})

test('a trimmed quote keeps its fact; a double click removes one fact, with Undo, yet selects words and steps twice', async ({
  launch,
}) => {
  const fubi = await launch()
  const { page, call } = fubi
  const desk = await openSampleIn(fubi)
  const { workId, chapterId } = desk.ref
  await desk.editor.click()
  await page.keyboard.insertText('Tide 裴照再也没有醒来。阿苇婆再也不曾开口。')
  await desk.saved()
  await desk.editor
    .locator('p')
    .first()
    .dblclick({ position: { x: 50, y: 15 } })
  expect(await page.evaluate(() => getSelection().toString())).toContain('Tide')
  const entries = await call('bible.entries', { workId })
  for (const quote of ['裴照再也没有醒来', '阿苇婆再也不曾开口']) {
    const subject = entries.find(({ name }) => quote.startsWith(name)).id
    await call('facts.record', { workId, subject, field: 'status', value: 'dead', since: chapterId, quote })
  }
  await desk.select('有')
  await page.keyboard.press('Backspace')
  await show(page, 'inbox')
  const deaths = page.getByRole('group', { name: /已故/ })
  await expect(deaths).toHaveCount(2)
  await expect.soft(deaths.first()).toContainText(/裴照再也没醒来.*目前仍会交给模型/)

  await slowDoubleClick(page, buttonIn(deaths.first(), '删除'), () => expect(deaths).toHaveCount(1))
  await picture(page, 'undo-toast')
  await buttonIn(page.locator('.toast'), '撤销').click()
  await expect(deaths).toHaveCount(2)
  await expect(page.locator('.toast')).toContainText('已撤销')

  await show(page, 'bible')
  await buttonIn(page, '前一章').dblclick()
  await expect(page.getByRole('slider')).toHaveValue('2')
})

test('a form changes only what was edited, and a death is dated where the author stands', async ({ launch }) => {
  const fubi = await launch()
  const { page, call } = fubi
  const { workId } = (await openSampleIn(fubi)).ref
  const refs = (await call('chapters.list', { workId })).map(({ id }) => ({ workId, chapterId: id }))
  const dialog = page.getByRole('dialog')
  const save = () =>
    buttonIn(dialog, '保存')
      .click()
      .then(() => expect(dialog).toHaveCount(0))
  const { id: threadId } = await call('threads.plant', { ...refs[0], title: '空船', payoff: '一\n二', due: [2, 2] })
  await call('threads.step', { ...refs[2], threadId, kind: 'postponed' })
  const thread = async () => (await call('threads.board', { workId })).find(({ id }) => id === threadId)
  const postponed = await thread()
  await show(page, 'threads')
  await page.getByRole('slider').fill('1')
  await expect(page.getByRole('article', { name: /空船/ })).toContainText('计划第 2 章回收')
  await buttonIn(page.getByRole('article', { name: /空船/ }), '更多操作').click()
  await page.getByRole('menuitem', { name: '修改' }).click()
  await dialog.getByLabel('名目').fill('满船')
  await save()
  expect.soft(await thread()).toEqual({ ...postponed, title: '满船' })

  await show(page, 'bible')
  await page.getByRole('slider').fill('3')
  await buttonIn(page, '生死').click()
  await dialog.getByLabel('生死').selectOption('dead')
  await save()
  const status = page.getByRole('group', { name: '生死', exact: true })
  await expect.soft(status).toContainText('第 3 章')

  const body = page.getByRole('group', { name: '身体', exact: true })
  await buttonIn(body, '改设定').click()
  await dialog.getByLabel('身体').fill('左掌刀伤')
  await picture(page, 'correct-this')
  await save()
  await expect(body).toContainText('左掌刀伤')
  await expect.soft(buttonIn(body, '第 2 章')).toHaveAttribute('title', /刀口/)
  await buttonIn(status, '改设定').click()
  await dialog.getByLabel('从哪一章起').selectOption('2')
  await save()
  await expect(status).toContainText('第 2 章')
})

test("suggestions keep all that was paid for, their relations, and the author's title", async ({
  launch,
  provider,
}) => {
  const names = ['赵大', '钱二娘', '孙小三', '李四海', '周五常']
  Object.assign(provider.script, {
    characters: { characters: names.map((name) => character(name, { relations: [{ to: '赵大', type: '欠债' }] })) },
    vetter: { conflicts: [] },
    outliner: { departure: '', chapters: [outlined(4, '夜探', '去码头。')] },
  })
  const fubi = await launch()
  const { page, call } = fubi
  const { workId } = (await openSampleIn(fubi, provider)).ref
  async function takeAll() {
    await page.getByLabel('全选').check()
    await page.getByRole('button', { name: /收下所选/ }).click()
    await expect(page.getByLabel('全选')).toHaveCount(0)
  }
  await call('generate.outline', { workId, from: 4, count: 1, replan: true })
  await show(page, 'planning')
  await expect.soft(page.getByLabel('把我起的章名“十二座坟”也换成“夜探”')).not.toBeChecked()
  await picture(page, 'own-title')
  await takeAll()
  expect.soft((await call('chapters.list', { workId }))[3].title).toBe('十二座坟')

  await call('generate.characters', { workId, count: 3, brief: names.join('、') })
  await buttonIn(page.getByRole('group', { name: '大纲', exact: true }), '世界与人物').click()
  await expect.soft(buttonIn(page, '先改一改')).toHaveCount(5)
  await buttonIn(page, '先改一改').first().click()
  await page.getByRole('dialog').getByLabel('名字').fill('赵老大')
  await buttonIn(page.getByRole('dialog'), '保存').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await takeAll()
  expect((await call('bible.export', { workId })).relations).toContainEqual(
    expect.objectContaining({ from: '钱二娘', to: '赵老大' }),
  )
})

test('where things stand stores the death that it shows, and keeps a blank and an unticked lead', async ({
  launch,
  provider,
}) => {
  provider.script.parser = scriptedParser(() => ({
    entities: ['沈砚', '阿棠', '老周'].map((name) => person(name, `${name}死在了桥头`)),
    facts: ['阿棠', '老周'].map((name) => fact(name, 'status', 'dead', `${name}死在了桥头`)),
  }))
  const { page, call } = await launch()
  await call('providers.add', { name: 'Local', protocol: 'openai', url: provider.url, model: 'scripted' })
  const text = '都说沈砚死在了桥头，沈砚却还活着，沈砚不信。阿棠死在了桥头，阿棠。老周死在了桥头，老周。'
  const workId = (await call('import.text', { fileName: '桥.txt', base64: base64(bookOf([text, '完。'])) })).work.id
  await call('jobs.wait', await call('parse.start', { workId, to: 1 }))
  await page.locator('.book').click()
  await show(page, 'inbox')
  await page.getByRole('button', { name: '接着写这本书' }).click()
  await expect(page.getByLabel('阿棠 生死')).toHaveValue('dead')
  await page.getByLabel('老周 生死').selectOption('')
  await page.getByLabel('沈砚 主角').uncheck()
  await buttonIn(page, '确认局面').click()
  await expect(page.getByText('记下了。')).toBeVisible()
  await picture(page, 'standing-confirmed')
  await expect.soft(page.getByLabel('老周 生死')).toHaveValue('')
  await expect.soft(page.getByLabel('沈砚 主角')).not.toBeChecked()
  const { entities } = await call('bible.export', { workId })
  expect(entities.filter(({ facts }) => facts.some(({ value }) => value === 'dead'))).toMatchObject([{ name: '阿棠' }])
})
