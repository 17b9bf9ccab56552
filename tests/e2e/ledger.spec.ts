import { expect } from '@playwright/test'
import { answers, contradiction } from '../support/fourth-chapter'
import { openSampleIn, picture, test } from './fixtures'

test('from an accepted sentence to its decision, findings, context and prompt; the other pages; an evaluation @desktop', async ({
  launch,
  provider,
}) => {
  Object.assign(provider.script, answers, {
    judge: { reason: '甲稿更有场面。', first: [7, 7, 8, 6, 7], second: [6, 7, 5, 6, 6] },
  })
  const fubi = await launch()
  const { page, call } = fubi
  const desk = await openSampleIn(fubi, provider)
  const button = (name) => page.getByRole('button', { name, exact: true }).click()
  const part = (name) => page.locator('.view-bar').getByRole('button', { name, exact: true }).click()
  const [{ id: providerId }] = (await call('providers.list')).providers
  const price = { input: 2, output: 10, cacheRead: 0.2, cacheWrite: null }
  await call('providers.setModel', { providerId, model: 'scripted', price, window: null })

  await page.locator('.views [data-view=reports]').click()
  await expect(page.getByText('还没有记录')).toBeVisible()
  const { id: candidateId } = await call('drafts.write', desk.ref)
  await expect(page.locator('.lines')).toContainText('起草')
  await call('review.accept', { ...desk.ref, candidateId, commandId: 'c', anyway: true, rationale: '她是逞强' })

  await page.locator('.views [data-view=write]').click()
  await desk.editor.getByText('顾禾没有接').click()
  await page.keyboard.press('ControlOrMeta+k')
  await page.locator('.palette input').fill('谁写了什么')
  await page.keyboard.press('Enter')
  await button('这段的来历')
  const trail = page.getByRole('complementary', { name: '这是从哪来的' })
  await expect(trail.getByRole('article', { name: '你的决定：验收' })).toContainText('她是逞强')
  await expect(trail.getByRole('article', { name: '候选稿' })).toContainText('已验收')
  await expect(trail.getByRole('article', { name: '检查意见' })).toContainText(contradiction.problem)
  await picture(page, 'ledger-trail')
  const drafting = trail.getByRole('article', { name: '起草', exact: true })
  await drafting.getByText('当时的上下文').click()
  await expect(drafting).toContainText('顾禾')
  await drafting.locator('.stage').click()
  const sent = provider.requests[0].body.messages[1].content
  await expect.poll(() => drafting.getByRole('region', { name: '提示词' }).locator('pre').textContent()).toBe(sent)
  await picture(page, 'ledger-prompt')

  for (const [name, words] of Object.entries({
    运行: '5 次调用',
    花费: '缓存命中',
    质量: '验收时的健康分',
    决定: '她是逞强',
    审计: '稿子 · 验收',
    任务: '还没有任务',
    助手: '写手',
  })) {
    await part(name)
    await expect(page.locator('.ledger')).toContainText(words)
    await picture(page, `ledger-${name}`)
  }
  await part('空间与诊断')
  await button('先看看里面有什么')
  await expect(page.getByRole('dialog')).toContainText('"postgres"')
  await picture(page, 'ledger-diagnostics')
  await button('取消')

  await part('评测')
  await button('测一个模型…')
  await button('开始')
  await expect(page.getByText(/找到 0% \(0\/4\)；对原文有异议 25%/)).toBeVisible()
  await button('选章节…')
  await picture(page, 'ledger-dataset')
  await button('保存')
  await button('开始对比…')
  await expect(page.getByRole('dialog')).toContainText('9 次调用')
  await picture(page, 'ledger-compare')
  await button('开始')
  await page.getByRole('button', { name: /盲评第 ?2 ?章/ }).click()
  await expect(page.getByRole('dialog')).not.toContainText('写法')
  await page.getByRole('region', { name: '左稿' }).getByLabel('场面').fill('9')
  await picture(page, 'ledger-blind')
  await button('打分并揭晓')
  await expect(page.getByRole('dialog')).toContainText(/左稿 · 写法 [AB]/)
  await page.getByRole('dialog').getByRole('button', { name: '关闭' }).click()
  await expect(page.getByRole('row', { name: /^你/ })).toContainText('5.8')
  await picture(page, 'ledger-evaluation')

  // A fault in the ledger stays in it.
  await page.evaluate(() => {
    const { toLocaleString } = Number.prototype
    Number.prototype.toLocaleString = function (locale, options) {
      if (options?.style === 'percent') throw new Error('broken')
      return toLocaleString.call(this, locale, options)
    }
  })
  await part('花费')
  await expect(page.getByText('你写的内容不受影响')).toBeVisible()
  await page.locator('.views [data-view=write]').click()
  await expect(desk.editor).toContainText('顾禾没有接')
})
