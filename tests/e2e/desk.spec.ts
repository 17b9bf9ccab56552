import { expect } from '@playwright/test'
import { answers, contradiction } from '../support/fourth-chapter'
import { openSampleIn, picture, test } from './fixtures'

async function open(launch, provider, script = {}, language) {
  Object.assign(provider.script, answers, { continuity: { findings: [] } }, script)
  const fubi = await launch(language)
  const button = (name) => fubi.page.getByRole('button', { name, exact: true })
  return { ...fubi, ...(await openSampleIn(fubi, provider)), button }
}

test('typos are corrected in one click, and the accept takes a reason and shows its cost', async ({
  launch,
  provider,
}) => {
  const typos = [
    { quote: '顾禾跑的很快', fix: '顾禾跑得很快' },
    { quote: '裴照以经等了很久', fix: '裴照已经等了很久' },
  ]
  const { page, call, ref, editor, press, card, button } = await open(launch, provider, {
    style: { findings: [], typos, score: 90 },
  })
  const [{ id: providerId }] = (await call('providers.list')).providers
  await call('providers.setModel', {
    providerId,
    model: 'scripted',
    window: null,
    price: { input: 4, output: 16, cacheRead: 1, cacheWrite: 4 },
  })
  await call('chapters.setText', { ...ref, text: '顾禾跑的很快，迫不急待地推开门。\n裴照以经等了很久。' })
  await expect(card('成语写错')).toBeVisible()
  await press('检查')
  await expect(card('文风 · 校对').first().locator('ins')).toHaveText('得')
  await picture(page, 'proofreading')
  await button('改正全部 2 处错字').dblclick()
  await card('成语写错').getByRole('button', { name: '照此修改' }).click()
  await expect(editor).toHaveText('顾禾跑得很快，迫不及待地推开门。裴照已经等了很久。')

  await press('验收')
  await expect(page.locator('.toast')).toBeVisible()
  await button('账本').click()
  const [bar, toast] = [await page.locator('.view-bar').boundingBox(), await page.locator('.toast').boundingBox()]
  expect(toast.y).toBeGreaterThan(bar.y + bar.height)
  await picture(page, 'toast-in-a-view')
  await page.locator('.toast').getByRole('button', { name: '写下理由…' }).click()
  await page.locator('.trail').getByRole('button', { name: '写下理由…' }).first().click()
  await page.getByRole('dialog').getByRole('textbox').fill('节奏对了')
  await button('保存').click()
  await expect(page.locator('.trail')).toContainText(/节奏对了.*顾禾夜探塘工的坟/s)
  await picture(page, 'decision-reason')
  await page.getByRole('button', { name: /^本章：/ }).click()
  await expect(page.locator('main')).toContainText('合计')
  await picture(page, 'chapter-cost')

  const other = await call('works.createSample', { language: 'en' })
  const chapterId = (await call('chapters.list', { workId: other.id }))[0].id
  await call('review.check', { workId: other.id, chapterId })
  await button('书架').click()
  await page.locator('.book', { hasText: other.title }).click()
  await button('账本').click()
  await expect(page.locator('.ledger').getByRole('button', { name: /检查/ })).toHaveCount(1)
})

test('a contradiction outlasts the typos in its sentence, and its mark in the chapter list goes with it', async ({
  launch,
  provider,
}) => {
  const quote = '顾禾右手提着灯，慢慢的走，在也没回头。'
  const typos = [quote.replace('的', '地'), quote.replace('在', '再')].map((fix) => ({ quote, fix }))
  const { page, call, ref, editor, press, card, button } = await open(launch, provider, {
    continuity: { findings: [{ ...contradiction, quote, fix: quote.replace('右', '左') }] },
    style: { findings: [], typos, score: 90 },
  })
  const mark = page.locator('.binder').getByTitle(/有问题待裁决/)
  await call('chapters.setText', { ...ref, text: quote })
  await expect(editor).toHaveText(quote)
  await press('检查')
  await button('改正全部 2 处错字').click()
  await expect(editor).toHaveText('顾禾右手提着灯，慢慢地走，再也没回头。')
  await expect(card('连贯性 · 人物')).toContainText('再也没回头')
  await expect(mark).toBeVisible()
  await picture(page, 'typos-in-a-contradiction')
  await card('连贯性 · 人物').getByRole('button', { name: '照此修改' }).click()
  await expect(editor).toHaveText('顾禾左手提着灯，慢慢地走，再也没回头。')
  await expect(mark).toBeHidden()
})

test("the panel's board is searched, and opens a passage beside the text; so do an entry and the outline", async ({
  launch,
  provider,
}) => {
  const { page, panel, tab, card, button, editor } = await open(launch, provider)
  await tab('伏笔')
  await expect(panel.getByRole('region', { name: '该回收的' })).toContainText('F-002')
  await expect(panel.getByRole('region', { name: '最久没提的在前' }).getByRole('article').first()).toContainText(
    '2 章没提',
  )
  await card(/F-001/)
    .getByRole('button', { name: /画了一个圈/ })
    .click()
  const beside = page.getByRole('complementary', { name: '对照着写' })
  await expect(beside.locator('mark')).toContainText('画了一个圈')
  await beside.locator('.prose').evaluate((prose) => (prose.style.paddingTop = '200vh'))
  await beside.locator('.beside-body').evaluate((body) => body.scrollTo(0, 0))
  await expect(beside.locator('mark')).not.toBeInViewport()
  await card(/F-001/)
    .getByRole('button', { name: /画了一个圈/ })
    .click()
  await expect(beside.locator('mark')).toBeInViewport()
  await beside.locator('.prose').evaluate((prose) => (prose.style.paddingTop = ''))
  await editor.click()
  await page.keyboard.insertText('十二座坟。')
  await picture(page, 'board-beside')

  await panel.getByRole('searchbox').fill('ｆ００１ 罗三更')
  await expect(panel.getByRole('article')).toHaveText([/F-001/])
  await panel.getByRole('searchbox').fill('裁掉')
  await expect(panel.getByRole('article')).toHaveCount(1)
  await button('两边对调，改这一章').click()
  await expect(editor).toContainText('潮棚里的灯还亮着')
  await expect.poll(() => page.evaluate(() => getSelection().toString())).toContain('画了一个圈')
  await expect(beside).toContainText('十二座坟。')
  await expect(panel.getByRole('searchbox')).toHaveValue('裁掉')
  await panel.getByRole('button', { name: '埋伏笔' }).click()
  await page.getByRole('dialog').getByRole('textbox').first().fill('竹尺')
  await page.keyboard.press('Enter')
  await expect(card(/竹尺/)).toBeVisible()
  await panel.getByRole('button', { name: '全书' }).click()
  await expect(card(/F-004/)).toBeVisible()
  await beside.getByRole('button', { name: '条目' }).click()
  await expect(beside).toContainText('20文')
  await picture(page, 'beside-entry')
  await beside.getByRole('button', { name: '大纲' }).click()
  await expect(beside.getByRole('textbox').last()).toHaveValue(/顾禾夜探/)
  await picture(page, 'beside-outline')
  await button('收起对照').click()
  await expect(page.locator('.binder')).toBeVisible()
})

test('three versions and a name at the caret; a question to Talk outlasts a failure and a reload', async ({
  launch,
  provider,
}) => {
  const names = ['顾禾', '沈砚舟'].map((name) => ({ name, why: '取自砚台' }))
  const { page, call, ref, editor, button, tab, panel } = await open(launch, provider, {
    writer: ['灯灭了。', '灯暗了。', '灯熄了。'],
    skill_names: { names },
  })
  await call('chapters.setText', { ...ref, text: '灯没了。' })
  await editor.getByText('灯没了').click()
  await page.keyboard.press('Control+j')
  await page.getByLabel('给我三种').check()
  await picture(page, 'caret-form')
  await button('改写').click()
  await expect(button('全部采用')).toHaveCount(3)
  await picture(page, 'caret-versions')
  await button('全部采用').first().click()
  await expect(page.locator('.rewording')).toHaveCount(0)
  await page.keyboard.press('Control+j')
  await button('起个名字…').click()
  await button('起名').dblclick()
  await expect(page.getByRole('dialog').getByRole('button', { name: /取自砚台/ })).toHaveCount(1)
  await picture(page, 'caret-names')
  await page.getByRole('button', { name: /沈砚舟/ }).click()
  await expect(editor).toContainText('沈砚舟')

  provider.script.adviser = provider.script.writer = (reply) => reply.error(400, { message: 'no' })
  await tab('商量')
  await panel.getByLabel('连大纲和底牌').check()
  await panel.getByLabel('对模型说').fill('裴照到底是谁？')
  await button('发送').click()
  await expect(panel.locator('.alert')).toBeVisible()
  await expect(panel.getByLabel('对模型说')).toHaveValue('裴照到底是谁？')
  await page.reload()
  await tab('商量')
  await expect(panel.getByLabel('对模型说')).toHaveValue('裴照到底是谁？')
  await expect(panel.getByLabel('连大纲和底牌')).toBeChecked()
  await picture(page, 'talk-plan')
})

test("a skill's answer and what was typed for it outlast a reload in mid-call", async ({ launch, provider }) => {
  let finish
  const held = new Promise((resolve) => (finish = resolve))
  const { page, call, button } = await open(launch, provider, {
    writer: (reply) => held.then(() => reply.say('潮音阁。')),
  })
  await call('skills.save', { file: { name: '门派', prompt: '起门派名：{{brief}}' } })
  async function openSkills() {
    await button('大纲').first().click()
    await button('技能').click()
  }
  await openSkills()
  await button('门派').click()
  await page.getByLabel('对模型的要求').fill('海边的')
  await page.getByRole('button', { name: /^运行/ }).click()
  await expect.poll(() => provider.requests.length).toBe(1)
  await page.reload()
  await openSkills()
  await expect(page.getByLabel('对模型的要求')).toHaveValue('海边的')
  await expect(button('停止')).toBeVisible()
  finish()
  await expect(page.getByRole('article', { name: '结果' })).toContainText('潮音阁')
  await picture(page, 'skill-after-reload')
})

test('the palette puts a chapter before a command of its name, and a running outliner can be stopped after a reload', async ({
  launch,
  provider,
}) => {
  const { page, call, ref, button } = await open(launch, provider, { outliner: () => new Promise(() => undefined) })
  await call('chapters.rename', { ...ref, title: '合并' })
  await expect(page.locator('.binder')).toContainText('合并')
  await page.keyboard.press('Control+k')
  for (const [typed, first] of [
    ['合并', '第四章'],
    ['２', '第二章'],
    ['删除', '移到废纸篓'],
  ]) {
    await page.getByRole('dialog').getByRole('combobox').fill(typed)
    await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(first)
  }
  await page.keyboard.press('Escape')

  const asked = call('generate.outline', { workId: ref.workId, from: 5, count: 1 }).catch(() => undefined)
  await expect.poll(() => provider.requests.length).toBe(1)
  await page.reload()
  await page.locator('.views [data-view=planning]').click()
  await button('停止').click()
  await asked
  await expect(button('停止')).toHaveCount(0)
})

test('with no model, the sample shows a slip in its sums, a calendar and a secret', async ({ launch }) => {
  const fubi = await launch('en')
  const { page } = fubi
  const { card } = await openSampleIn(fubi)
  await page.locator('.binder').getByText('Signed For').click()
  await expect(card('Counter')).toContainText(/34.*36/)
  await picture(page, 'sample-slip')
  await page.locator('.views [data-view=bible]').click()
  await page.getByRole('button', { name: 'Timeline' }).click()
  await expect(page.locator('main')).toContainText('August')
  await page.getByRole('button', { name: 'Secrets' }).click()
  await expect(page.locator('main')).toContainText("addressed to Nell's mother")
})
