import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import nzh from 'nzh/cn'
import { answers, draftText } from '../support/fourth-chapter'
import { realBook } from '../support/prerequisites'
import { choose, deskOf, openSampleIn, picture, test } from './fixtures'

/** 三国演义 where FUBI_BOOKS has it, or else 120 chapters in the same form that end as it does. */
async function longBook(folder) {
  const real = realBook('sanguo.utf8bom.txt')
  if (real) return real
  const chapters = Array.from(
    { length: 120 },
    (_, at) => `正文 第${nzh.encodeS(at + 1)}回　第${at + 1}件事\n\n    话说第${at + 1}件事。`,
  )
  const path = join(folder, '演义.txt')
  await writeFile(path, `\uFEFF书前的话。\n\n${chapters.join('\n\n')}\n\n    自此三国归于晋帝司马炎，为一统之基矣。`)
  return path
}

const sequel = [
  '却说太康元年冬，洛阳大雪。是时吴主犹据江东，未肯称臣。',
  '有老卒陈安，自成都来，叩宫门求见，怀中抱一木匣，封条上是武侯手迹。',
  '炎命启匣。陈安曰：“丞相遗命，此匣须待三分归一之后第十年方可开。”',
  '炎默然良久，命藏之武库。是夜，库吏闻匣中有声，如人叩指。',
]

test('chapter 121 of a long book, from import to the next chapter and a restart', async ({
  launch,
  provider,
  folder,
}) => {
  const halfway = withResolvers()
  const allAsked = withResolvers()
  let asked = 0
  // No checker finishes until all five have been asked.
  const together = (answer) => async (reply) => {
    if (++asked === 5) allAsked.resolve()
    await reply.text(' ')
    await allAsked.promise
    await reply.say(answer)
  }
  Object.assign(provider.script, {
    async writer(reply) {
      await reply.text(`${sequel.slice(0, 2).join('\n')}\n`, { size: 6, pauseMs: 10 })
      await halfway.promise
      await reply.say(sequel.slice(2).join('\n'))
    },
    continuity: together({
      findings: [
        {
          kind: 'time',
          quote: '是时吴主犹据江东，未肯称臣。',
          evidence: '自此三国归于晋帝司马炎',
          problem: '吴已亡。',
          fix: '是时天下初定，四方无事。',
        },
      ],
    }),
    threads: together({
      steps: [],
      planted: [
        {
          title: '武侯的木匣',
          quote: '库吏闻匣中有声，如人叩指',
          note: '十年后才能开。',
          importance: 'major',
          entities: ['陈安'],
        },
      ],
    }),
    style: together({
      findings: [{ kind: 'stock', quote: '炎默然良久', problem: '常见的套语。', fix: null }],
      score: 91,
    }),
    pace: together(provider.script.pace),
    extractor: together({
      digest: '老卒陈安献上武侯遗匣，司马炎命藏武库。',
      entities: [
        { name: '陈安', type: 'character', quote: '叩宫门求见', description: '成都来的老卒' },
        { name: '武库', type: 'place', quote: '命藏之武库', description: '洛阳的库房' },
      ],
      facts: [{ entity: '陈安', field: 'location', quote: '叩宫门求见', value: '洛阳', ended: false }],
    }),
  })

  const first = await launch()
  let { page } = first
  await picture(page, 'library-empty')
  await choose(page, /导入书稿|Import a manuscript/, await longBook(folder))
  await expect(page.getByText('已导入 120 章。')).toBeVisible()
  await expect(page.locator('.chapter-title')).toContainText('第一百二十回')
  await picture(page, 'imported')

  await page.getByRole('button', { name: '设置', exact: true }).click()
  await picture(page, 'settings-empty')
  await page.getByRole('button', { name: '添加模型服务' }).click()
  await page.getByLabel('名称').fill('本机')
  await page.getByLabel('接口地址').fill(provider.url)
  await page.getByLabel('模型', { exact: true }).fill('scripted')
  await picture(page, 'provider-dialog')
  await page.getByRole('button', { name: '保存' }).click()
  await expect(page.getByRole('article', { name: '本机' })).toBeVisible()
  await picture(page, 'settings')
  await page.getByRole('button', { name: '返回' }).click()

  let desk = deskOf(page)
  await desk.press('下一章')
  await expect(page.locator('.chapter-title')).toContainText('第一百二十一回')
  await picture(page, 'new-chapter')
  await page.getByLabel('章名').fill('老卒献匣')
  await page.getByLabel('细纲').fill('老卒献上武侯遗匣 → 司马炎不敢开')
  await desk.press('起草本章')
  await expect(desk.draft).toContainText('封条上是武侯手迹')
  // The second half of a double click must not land on Stop.
  await page.mouse.down()
  await page.mouse.up()
  await expect(desk.bar.getByRole('button', { name: '正在写…' })).toBeDisabled()
  await expect(desk.draft).not.toContainText('炎命启匣')
  expect(provider.requests[0].prompt).toContain('老卒献上武侯遗匣 → 司马炎不敢开')
  await picture(page, 'streaming')
  halfway.resolve()

  await desk.press('放入正文修改')
  await desk.select('自成都来')
  await page.keyboard.insertText('自剑阁来')
  expect(provider.agents()).toEqual(['writer'])
  await desk.press('检查')
  await expect(desk.card('连贯性 · 时间')).toContainText('自此三国归于晋帝司马炎')
  await expect(desk.card('节奏')).toContainText('章末有钩子')
  await expect(desk.bar).toContainText('1 处待裁决')
  expect(provider.agents()).toEqual(['continuity', 'extractor', 'pace', 'style', 'threads', 'writer'])
  expect(provider.requests[1].prompt).toContain('自剑阁来')
  await expect(desk.editor.locator('.highlight.conflict')).toHaveText('是时吴主犹据江东，未肯称臣。')
  await picture(page, 'review')

  await desk.card('连贯性 · 时间').getByRole('button', { name: '照此修改' }).click()
  await expect(desk.editor).toContainText('是时天下初定，四方无事。')
  await desk.card('文风 · 套话').getByRole('button', { name: '忽略…' }).click()
  await page.keyboard.press('Enter')
  await expect(desk.card('文风 · 套话')).toContainText('已忽略')
  await desk.panel.getByText(/条日常记录/).click()
  await desk.panel.getByLabel('新地点：武库').check()
  await desk.panel.getByLabel('陈安 · 所在：洛阳').uncheck()
  await desk.press('验收')
  await expect(desk.bar).toContainText('已验收')
  await expect(desk.panel.getByRole('region', { name: '已写入记忆' })).toContainText('新地点：武库')
  await picture(page, 'accepted')

  await desk.tab('伏笔')
  await expect(desk.card('F-001 武侯的木匣')).toContainText('第 121 章埋下')
  await desk.tab('设定')
  await expect(desk.card('陈安')).toContainText('成都来的老卒')
  await expect(desk.card('陈安')).not.toContainText('洛阳')
  await desk.press('下一章')
  await expect(page.locator('.chapter-title')).toContainText('第一百二十二回')
  await first.quit()

  page = (await launch()).page
  desk = deskOf(page)
  await expect(page.locator('.chapter-title')).toContainText('第一百二十二回')
  await desk.tab('上下文')
  await desk.panel.locator('summary', { hasText: /老卒献匣.*摘要/ }).click()
  await expect(desk.panel.getByText('老卒陈安献上武侯遗匣，司马炎命藏武库。')).toBeVisible()
  await picture(page, 'context')
  await desk.tab('伏笔')
  await expect(desk.card('F-001 武侯的木匣')).toBeVisible()
  await page.getByRole('button', { name: '121 老卒献匣' }).click()
  await expect(desk.editor).toContainText('有老卒陈安，自剑阁来')
  await expect(page.getByLabel('细纲')).toHaveValue('老卒献上武侯遗匣 → 司马炎不敢开')
  await desk.tab('历史')
  await expect(desk.panel.getByRole('button', { name: /^验收/ })).toContainText('出自模型')
  await picture(page, 'history')
})

function withResolvers() {
  let resolve
  const promise = new Promise((given) => (resolve = given))
  return { promise, resolve }
}

test('with no provider: a chapter by hand, a thread from a selection, accept and copy', async ({ launch }) => {
  const { page, electron } = await launch('en')
  await page.getByRole('button', { name: 'New work' }).click()
  await page.getByLabel('Title').fill('Salt Road')
  await page.keyboard.press('Enter')
  const desk = deskOf(page)
  await page.getByLabel('Chapter title').fill('The Toll')
  await desk.editor.click()
  await page.keyboard.type('The carter paid in old coin.\nOne of them had two heads. Nobody said so.')

  await desk.select('One of them had two heads.')
  await picture(page, 'selection')
  await page.locator('.selection-menu').getByRole('button', { name: 'Plant a thread' }).click()
  await page.getByRole('dialog').getByLabel('Title').fill('The two-headed coin')
  await page.getByLabel('Due from chapter').fill('5')
  await page.getByLabel('To chapter').fill('8')
  await picture(page, 'plant')
  await page.getByRole('button', { name: 'Plant', exact: true }).click()
  await expect(desk.card('F-001 The two-headed coin')).toContainText('Planted in ch. 1 · due in ch. 5–8')
  await expect(desk.editor.locator('.highlight.thread')).toHaveText('One of them had two heads.')

  await desk.press('Accept')
  await expect(desk.bar).toContainText('Accepted15 words')
  await desk.press('Copy')
  await expect(desk.bar).toContainText('Copied')
  const copied = await (electron?.evaluate(({ clipboard }) => clipboard.readText()) ??
    page.evaluate(() => navigator.clipboard.readText()))
  expect(copied).toBe('Chapter 1: The Toll\n\nThe carter paid in old coin.\nOne of them had two heads. Nobody said so.')
  await picture(page, 'by-hand')
})

test('a draft is checked as it stands, and accepted in spite of a contradiction', async ({ launch, provider }) => {
  Object.assign(provider.script, answers, {
    pace: [(reply) => reply.error(401, { message: 'no' }), provider.script.pace],
  })
  const fubi = await launch()
  const desk = await openSampleIn(fubi, provider)
  await desk.press('起草本章')
  await desk.press('带批注重写')
  await fubi.page.getByRole('textbox', { name: '批注' }).fill('裴照少说两句')
  await fubi.page.keyboard.press('Enter')
  await expect(desk.bar).toContainText('候选稿 2')
  await desk.press('检查')
  await expect(desk.card('连贯性 · 人物')).toContainText('刀口横过整个右掌')
  await desk.card('节奏').getByRole('button', { name: '重试这一项' }).click()
  await expect(desk.card('节奏')).toContainText('章末有钩子')
  await picture(fubi.page, 'desk')

  await desk.press('仍然验收')
  await expect(desk.bar).toContainText('已验收')
  await expect(desk.editor).toContainText('半个红指印')
  await desk.tab('伏笔')
  await expect(desk.card('F-005 半个红指印')).toBeVisible()
  await picture(fubi.page, 'threads')
  await fubi.call('preferences.set', { theme: 'night', language: 'en' })
  await desk.tab('Bible')
  await expect(desk.card('陈九')).toBeVisible()
  await picture(fubi.page, 'night')
})

test('a draft that breaks off keeps its text, offers no accept, and can be continued', async ({ launch, provider }) => {
  provider.script.writer = [(reply) => reply.text(draftText.slice(0, 30)).then(() => reply.cut()), draftText.slice(30)]
  const fubi = await launch()
  const desk = await openSampleIn(fubi, provider)
  await desk.press('起草本章')
  await expect(fubi.page.getByRole('alert')).toContainText('连接中途断了')
  await expect(desk.draft).toContainText('十二座坟排在塘背后')
  await expect(desk.bar.getByRole('button', { name: '验收' })).toHaveCount(0)
  await picture(fubi.page, 'incomplete')
  await desk.press('接着写')
  await expect(desk.bar.getByRole('button', { name: '验收' })).toBeVisible()
  await expect(desk.draft.locator('p')).toHaveText(draftText.split('\n\n'))
})
