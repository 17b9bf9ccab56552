import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { saltRoad } from '../support/planning'
import { deskOf, openSampleIn, picture, test } from './fixtures'

function planningIn(page) {
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const box = (name, within = page) => within.getByRole('textbox', { name, exact: true })
  return {
    press,
    box,
    dialog: page.getByRole('dialog'),
    row: (name) => page.getByRole('listitem', { name }),
    async takeAll(name) {
      const batch = page.getByRole('article', { name })
      await batch.getByLabel('全选').check()
      await batch.getByRole('button', { name: '收下所选' }).click()
      await expect(batch).toHaveCount(0)
    },
    async upload(button, name, content) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button)])
      await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) })
    },
  }
}

test('from an empty library to an accepted first chapter, with a model', async ({ launch, provider }) => {
  Object.assign(provider.script, saltRoad)
  const { page, call } = await launch()
  const { press, box, row, takeAll } = planningIn(page)
  await call('providers.add', { name: 'Local', protocol: 'openai', url: provider.url, model: 'scripted' })
  await page.getByRole('button', { name: '新建作品' }).click()
  await page.getByLabel('书名').fill('渡口灯')
  await page.getByLabel('跟着向导构思').check()
  await press('下一步')

  await box('想法与笔记').fill('账房、渡口、一笔死人的账。灯灭了就不能开船？')
  await press('据此拟出空着的各项')
  await expect.poll(() => provider.requests[0]?.prompt).toContain('一笔死人的账')
  for (const count of [3, 2, 2]) {
    await press('下一步')
    const offers = page.getByRole('button', { name: '用这个' })
    await expect(offers).toHaveCount(count)
    await picture(page, `guide-${count}`)
    for (let left = count - 1; left >= 0; left--) {
      await offers.first().click()
      await expect(offers).toHaveCount(left)
    }
  }
  await expect(page.getByRole('button', { name: /^三幕/ })).toHaveAttribute('aria-pressed', 'true')
  await press('下一步')
  await expect(page.getByRole('button', { name: '生成设定' })).toContainText('费用未知')
  await press('生成设定')
  await takeAll('建议的世界设定')
  await press('下一步')
  await press('生成人物')
  await expect(page.getByRole('checkbox', { name: '阿棠' })).toBeDisabled()
  await picture(page, 'guide-cast')
  await page.getByLabel('我知道了').check()
  await takeAll('建议的人物')
  await press('下一步')
  await press('排大纲…')
  await page.getByLabel('共几章').fill('3')
  await expect(page.getByRole('dialog')).toContainText(/1 次调用.*输出约 660/)
  await press('开始')
  await expect(page.getByText('新出现：周掌柜')).toBeVisible()
  await picture(page, 'guide-outline')
  await takeAll('建议的章节')
  await takeAll('大纲里新出现的')
  await expect(row('故人信')).toContainText('多出的四百两 · 最迟这一章')
  await press('开始写')

  const desk = deskOf(page)
  await desk.press('起草本章')
  await expect(desk.draft).toContainText('算盘上仍多着四百两')
  const { prompt } = provider.requests.find(({ agent }) => agent === 'writer')
  for (const words of ['头一夜就发现', '任何船都不得离岸', '开口先报数目', '沈砚冒雪赶到旧渡'])
    expect(prompt).toContain(words)
  expect(prompt).not.toMatch(/父亲|私印|一笔死人的账/)
  await press('书架')
  await expect(page.getByRole('listitem').filter({ hasText: '渡口灯' })).toContainText('1 份候选稿待定')
  await picture(page, 'library-awaiting')
  await page.getByRole('button', { name: /渡口灯/ }).click()
  await desk.press('验收')
  const [{ id: workId }] = await call('works.list')
  await expect.poll(async () => (await call('chapters.list', { workId }))[0].status).toBe('accepted')
})

test('the same by hand, with no provider', async ({ launch }) => {
  const { page, call } = await launch('en')
  const { press, box, row, dialog } = planningIn(page)
  await page.getByRole('button', { name: 'New work' }).click()
  await page.getByLabel('Title').fill('Low Water')
  await page.getByLabel('Plan it with the guide').check()
  await press('Next')
  await press('Suggest the rest from these notes')
  await expect(page.getByText('This needs a model')).toBeVisible()
  await press('Add a provider')
  await expect(dialog.getByLabel('Address')).toBeVisible()
  await press('Cancel')
  await press('Next')
  await box('Genre').fill('mystery')
  await box('Premise').fill('A drowned village starts sending post.')
  await page
    .getByRole('button', { name: '4 Structure' })
    .or(page.getByRole('button', { name: '4Structure' }))
    .click()
  await page.getByRole('button', { name: 'Story circle' }).click()
  await page.getByRole('button', { name: 'List the stages' }).click()
  await expect(box('Outline of the story')).toHaveValue(/^At ease:\s+A want:/)
  await picture(page, 'guide-structure')
  for (const [button, name, field, choice, description] of [
    ['Add an entry', 'The dam', 'Type', 'rule', 'Nobody crosses the dam after dark.'],
    ['Add a character', 'Nell', 'Role', 'protagonist', 'The newest postwoman.'],
  ]) {
    await press('Next')
    await press(button)
    await box('Name', dialog).fill(name)
    await dialog.getByLabel(field).selectOption(choice)
    await box('Description', dialog).fill(description)
    await press('Save')
    await expect(page.getByRole('group', { name: 'In the bible' })).toContainText(name)
  }
  await press('Next')
  await box('Beats').fill('Nell finds a second letter.')
  await press('Add a chapter')
  await box('Beats', row('Chapter 2')).fill('Nell finds the first letter.')
  await row('Chapter 2').getByRole('button', { name: 'Drag to reorder' }).hover()
  await page.mouse.down()
  const { x, y } = await row('Chapter 1').boundingBox()
  await page.mouse.move(x + 14, y + 16, { steps: 6 })
  await page.mouse.up()
  await expect(box('Beats', row('Chapter 1'))).toHaveValue('Nell finds the first letter.')
  // A drag swallows the click that comes right after it.
  await expect(async () => {
    await press('Go to this chapter', row('Chapter 1'))
    await expect(page.locator('.ProseMirror')).toBeVisible({ timeout: 1000 })
  }).toPass()

  const desk = deskOf(page)
  await desk.editor.fill('The letter was wet, and it had not rained.')
  await desk.press('Accept')
  const [{ id: workId }] = await call('works.list')
  await expect.poll(async () => (await call('chapters.list', { workId }))[0].status).toBe('accepted')
  const [{ id: chapterId }] = await call('chapters.list', { workId })
  expect((await call('context.preview', { workId, chapterId })).prompt).toMatch(
    /drowned[^]*after dark[^]*postwoman[^]*first letter/,
  )

  await press('Library')
  await press('More')
  await page.getByRole('menuitem', { name: 'Archive' }).click()
  await expect(page.getByRole('button', { name: /Low Water/ })).toBeHidden()
  await expect(page.getByText('Archived (1)')).toBeVisible()
})

test('the desk, the shelf, the toolbox and a prompt in versions', async ({ launch, provider }) => {
  const hook = '门外的脚步声，停在了第三级台阶上。'
  Object.assign(provider.script, {
    patterns: { patterns: [{ kind: 'hook', name: '停在半途', method: '让一个逼近的声音在章末停住。', quote: hook }] },
    skill_names: { names: ['陆望潮', '沙小满'].map((name) => ({ name, why: '海塘边人家的叫法' })) },
    writer: '潮音阁、听涛楼。',
  })
  const fubi = await launch()
  const { page, call } = fubi
  const { press, box, row, dialog, upload } = planningIn(page)
  const { ref } = await openSampleIn(fubi, provider)
  const part = (name) => press(name, page.getByRole('group', { name: '大纲', exact: true }))
  await page.locator('.views [data-view=planning]').click()
  await press('加一章')
  await expect(row('第五章')).toBeVisible()
  await picture(page, 'outline-list')
  await press('卡片')
  await picture(page, 'outline-cards')
  await press('更多', row('第四章'))
  await page
    .getByRole('menuitem', { name: '删除' })
    .or(page.getByRole('menuitem', { name: '废纸篓' }))
    .click()
  await expect(row('十二座坟')).toHaveCount(0)
  await press('撤销')
  await expect(row('十二座坟')).toBeVisible()

  await part('参考书架')
  await upload('导入', '盐法考.txt', `第一章 盐引\n盐商凭盐引到盐场支盐。\n${hook}\n第二章 漕船\n漕船八月北上。`)
  await page.getByLabel('交给模型').click()
  await expect(page.getByLabel('交给模型')).toBeChecked()
  await press('更多')
  await page.getByRole('menuitem', { name: '拆书' }).click()
  await press('开始')
  await press('留下')
  await page.getByLabel('在参考书里找').fill('盐引')
  await expect(page.getByRole('button', { name: /盐商凭盐引/ })).toBeVisible()
  await picture(page, 'shelf')
  await part('章节')
  await press('列表')
  await press('分场大纲与版本', row('第四章'))
  await box('分场大纲').fill('第一场：盐商凭盐引到盐场支盐。')
  await page.getByLabel('停在半途').click()
  await expect.poll(async () => (await call('context.preview', ref)).prompt).toMatch(/盐法考 · 第一章[^]*章末停住/)
  await picture(page, 'outline-open')

  await part('技能')
  await page.getByLabel('几个').fill('2')
  await press('运行')
  await expect(page.getByRole('article', { name: '结果' })).toContainText('陆望潮')
  expect(provider.requests.at(-1).prompt).toContain('人物起 2 个名字')
  await picture(page, 'toolbox')
  await upload('导入技能', 'bad.json', '{"name": "门派", "prompt": "起名", "reads": ["keys"]}')
  await expect(page.getByText('这个技能不能用：“reads.0”没有填，或写得不对。')).toBeVisible()
  await upload('导入技能', 'sects.json', '{"name": "门派", "prompt": "起门派名", "reads": ["entities", "text"]}')
  await expect(dialog).toContainText(/可以读设定 · 正文可以建议无/)
  await picture(page, 'skill-import')
  await press('导入', dialog)
  await expect(page.getByRole('heading', { name: '门派' })).toBeVisible()
  await press('更多')
  await page.getByRole('menuitem', { name: '复制一份来改' }).click()
  await box('提示词').fill('只起两个：{{brief}}')
  await box('对模型的要求').fill('海边的')
  await press('试一试')
  await expect(page.getByRole('article', { name: '结果' })).toContainText('潮音阁')
  expect(provider.requests.at(-1).prompt).toMatch(/只起两个：海边的$/)
  await picture(page, 'skill-editor')
  await press('保存')
  await expect(page.getByRole('heading', { name: '门派（副本）' })).toBeVisible()
  if (!fubi.electron) {
    await press('更多')
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: '导出' }).click(),
    ])
    expect(JSON.parse(await readFile(await download.path(), 'utf8'))).toMatchObject({
      name: '门派-copy',
      reads: ['entities', 'text'],
    })
  }

  await press('设置')
  await press('助手')
  await box('提示词').fill('用白描写{{heading}}。')
  await press('评委')
  await press('写手 · 未保存')
  await press('保存并启用')
  await expect.poll(async () => (await call('context.preview', ref)).prompt).toContain('用白描写第四章')
  await expect(page.getByText('第 1 版', { exact: true })).toBeVisible()
  await picture(page, 'agents')
  await press('改用这一版')
  await expect(box('提示词')).not.toHaveValue(/用白描写/)
})
