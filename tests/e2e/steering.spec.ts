import { expect } from '@playwright/test'
import { draftText, paragraphs } from '../support/fourth-chapter'
import { openSampleIn, picture, test } from './fixtures'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })

async function fromMenu({ page }, { press }, name) {
  await press('更多起草方式')
  await page.getByRole('menuitem', { name }).click()
}

test('an ordinary chapter takes at most ten clicks, no dialog, and no reviewer before Check @desktop', async ({
  launch,
  provider,
}) => {
  provider.script.writer = ['头一稿，写得不好。', draftText]
  const fubi = await launch()
  const { page } = fubi
  const { bar, press, draft, editor, panel, card, tab, select, saved } = await openSampleIn(fubi, provider)
  await page.evaluate(() => {
    window.seen = { clicks: 0, dialogs: 0 }
    addEventListener('pointerdown', () => window.seen.clicks++, true)
    const look = () => document.querySelector('dialog[open]') && window.seen.dialogs++
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true })
  })

  await press('起草本章')
  await expect(draft).toContainText('头一稿')
  await press('带批注重写')
  await page.keyboard.insertText('从坟写起')
  await page.keyboard.press('Enter')
  await expect(draft).toContainText('半个红指印')
  await press('放入正文修改')
  await editor.getByText('顾禾没有接').click()
  await page.keyboard.press('End')
  await page.keyboard.insertText('风把灯吹灭了。')
  expect(provider.agents()).toEqual(['writer', 'writer'])
  await press('检查')
  await expect(panel).toContainText('本章无事')
  await press('验收')
  await expect(bar).toContainText('已验收')
  await press('复制')
  await expect(bar).toContainText('已复制')
  expect(await page.evaluate(() => window.seen)).toEqual({ clicks: 7, dialogs: 0 })
  expect(provider.requests[1].prompt).toMatch(/从坟写起[^]*头一稿，写得不好/)

  await test.step('help at the caret', async () => {
    provider.script.writer = [
      '顾禾左手提着灯，一座一座照过去。第七座的土还是湿的。',
      '像一排倒扣的酒盏',
      '塘外的潮声近了。',
    ]
    await editor.getByText('顾禾右手').click()
    await page.keyboard.press('ControlOrMeta+j')
    await expect(page.getByLabel('你的要求')).toBeFocused()
    await picture(page, 'steer-caret-form')
    await button(editor, '润色').click()
    const polish = editor.getByRole('article', { name: '润色' })
    await expect(polish.getByRole('checkbox')).toHaveCount(2)

    await select('像一排扣着的碗')
    await button(page.locator('.selection-menu'), '请模型帮忙').click()
    await expect(page.getByLabel('你的要求')).toBeFocused()
    await page.keyboard.insertText('换个比喻')
    await page.keyboard.press('Enter')
    const simile = editor.getByRole('article', { name: '换个比喻' })
    await expect(button(simile, '全部采用')).toBeVisible()
    await polish.getByRole('checkbox').last().click()
    await picture(page, 'steer-caret-diffs')

    await select('扣着')
    await page.keyboard.insertText('摞着')
    await expect(simile).toContainText('后来改过')
    await button(polish, '采用选中的 1 处').click()
    const second = editor.locator('> p').nth(1)
    await expect(second).toHaveText(paragraphs[1].replace('右', '左'))
    await picture(page, 'steer-caret-changed')
    await button(simile, '丢弃').click()
    await editor.focus()
    await page.keyboard.press('ControlOrMeta+z')
    await expect(second).toHaveText(paragraphs[1])
    await saved()
    await tab('历史')
    await expect(panel).toContainText('像一排倒扣的酒盏')
  })

  await test.step('a rule from the rewrites', async () => {
    provider.script.voice = { rules: [{ rule: '少用比喻，多写动作。', shownBy: [1, 2] }] }
    await select('齐齐整整')
    await page.keyboard.insertText('很齐')
    await tab('上下文')
    await button(card('从你的改笔里学'), '请模型找规律').click()
    await panel.getByText('2 处改笔为证').click()
    await picture(page, 'steer-lessons')
    await panel.getByRole('checkbox', { name: '少用比喻，多写动作。' }).check()
    await panel.getByRole('button', { name: '收下所选' }).click()
    await expect(card('从改笔里学到的')).toBeHidden()
  })
})

test('a chapter is steered by its brief, talk, directions, takes and beats, and the next ones follow in a row', async ({
  launch,
  provider,
}) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi, provider)
  const { bar, press, draft, panel, tab } = desk
  const beats = page.getByLabel('细纲', { exact: true })
  const lastPrompt = () => provider.requests.at(-1).prompt

  await test.step('directions and the brief', async () => {
    const titles = ['十二座坟', '报潮的人', '三寸']
    provider.script.director = {
      directions: titles.map((title) => ({
        title,
        beats: [`顾禾去查${title}`, '裴照拦在半路，要她拿潮簿来换'],
        hook: '铃响了',
      })),
    }
    await beats.fill('')
    await button(page, '给我三个方向').click()
    const direction = page.getByRole('article', { name: '报潮的人' })
    await expect(direction).toBeVisible()
    await picture(page, 'steer-directions')
    await button(direction, '照这个写').click()
    await expect(beats).toHaveValue(/^顾禾去查报潮的人\n/)
    await page.locator('.brief summary').click()
    await expect(page.getByLabel('章末钩子')).toHaveValue('铃响了')
    await page.getByLabel('篇幅').fill('300')
    await page.getByLabel('还不能揭开').fill('谁挖了坟')
  })

  await test.step('talk', async () => {
    provider.script.writer =
      '她的右手还用不了：[[刀口横过整个右掌，五根指头一根也弯不拢。]]可以这样走：\n1. 上坟\n2. 遇见裴照\n3. 缺页'
    await tab('商量')
    await panel.getByLabel('对模型说').fill('她右掌的刀口好了吗？这章怎么走？')
    await page.keyboard.press('Enter')
    await expect(panel.locator('.citation')).toContainText('第 2 章')
    await button(panel, '用作细纲').click()
    await expect(beats).toHaveValue('上坟\n遇见裴照\n缺页')
    await picture(page, 'steer-talk')
    await panel.locator('.citation').click()
    await expect.poll(() => page.evaluate(() => String(getSelection()))).toContain('刀口横过整个右掌')
    await button(page, '回到第 4 章').click()
    await expect(beats).toHaveValue(/^上坟/)
  })

  await test.step('takes, a kept start and an expansion', async () => {
    provider.script.writer = [
      draftText,
      paragraphs.toReversed().join('\n'),
      '坟头没有人。\n只有一盏灯。',
      '[1]\n碗底都朝着海。',
    ]
    await fromMenu(fubi, desk, '同时写 2 稿')
    await expect(page.locator('.take').last()).toContainText('扣着的碗')
    await expect(button(bar, '带批注重写')).toBeVisible()
    expect(lastPrompt()).toMatch(/还不能揭开：谁挖了坟[^]*约 300 字/)
    await picture(page, 'steer-takes')
    await button(page.locator('.take').first(), '就看这一稿').click()
    await draft.locator('p').nth(1).hover()
    await button(draft.locator('p').nth(1), '保留到这里，重写后面').click()
    await page.keyboard.insertText('别让裴照出场')
    await picture(page, 'steer-keep')
    await page.keyboard.press('Enter')
    await button(page, '扩写到目标').waitFor()
    await expect(draft.locator('p')).toHaveText([...paragraphs.slice(0, 2), '坟头没有人。', '只有一盏灯。'])
    await button(page, '扩写到目标').click()
    await expect(draft.locator('p')).toHaveText([paragraphs[0], '碗底都朝着海。', /顾禾/, /坟头/, /一盏灯/])
  })

  await test.step('beat by beat', async () => {
    provider.script.writer = [paragraphs[0], paragraphs[2], paragraphs[3]]
    await fromMenu(fubi, desk, '逐拍起草')
    await expect(page.getByText('下一拍：遇见裴照')).toBeVisible()
    await press('写下一拍')
    await expect(page.getByText('下一拍：缺页')).toBeVisible()
    await picture(page, 'steer-beats')
    await press('写下一拍')
    await expect(draft.locator('p')).toHaveCount(3)
    await press('放入正文修改')
    await expect(desk.editor).toBeVisible()
  })

  await test.step('a series', async () => {
    provider.script.writer = ['第五章的稿子。', '第六章的稿子。']
    await fromMenu(fubi, desk, '连写几章')
    const dialog = page.getByRole('dialog')
    await expect(dialog.getByRole('listitem')).toHaveCount(2)
    await picture(page, 'steer-series')
    await button(dialog, '开始').click()
    await expect.poll(lastPrompt).toContain('第五章的稿子。')
    await desk.editor.locator('p').first().click()
    await page.keyboard.insertText('改了一笔。')
    await page.locator('.binder').getByRole('img', { name: '上一章变了' }).click()
    await expect(draft).toContainText('第五章的稿子。')
    await expect(page.locator('.outdated-draft')).toBeVisible()
    await picture(page, 'steer-shaken')
    await button(page, '仍然接得上').click()
    await expect(page.locator('.outdated-draft')).toBeHidden()
  })
})
