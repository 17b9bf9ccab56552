import { expect } from '@playwright/test'
import { startProvider } from '../support/provider'
import { openSampleIn, picture, test } from './fixtures'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const three = '第一段写顾禾。\n第二段写裴照。\n第三段写潮簿。'
const refusal = (reply) => reply.error(400, { message: 'Content Exists Risk' })
const cutAfter =
  (text, reason = 'length') =>
  (reply) =>
    reply.text(text).then(() => reply.finish(reason))

async function openDesk(launch, provider, language) {
  const fubi = await launch(language)
  const desk = await openSampleIn(fubi, provider)
  const broken = fubi.page.locator('.broke-off')
  return { ...fubi, ...desk, broken, lines: () => desk.draft.locator('p') }
}

test('discarding a beat that failed leaves the beats before it', async ({ launch, provider }) => {
  provider.script.writer = ['她上了塘。', refusal]
  const { page, call, ref, press, bar, broken, lines } = await openDesk(launch, provider)
  await call('plans.setBeats', { ...ref, beats: '上塘 → 听铃 → 天亮' })
  await press('更多起草方式')
  await page.getByRole('menuitem', { name: '逐拍起草' }).click()
  await press('写下一拍')
  await expect(broken).toBeVisible()
  await picture(page, 'streams-beat-failed')
  await press('丢弃')
  await expect(bar).toContainText('第 1 / 3 拍')
  await expect(lines()).toHaveText(['她上了塘。'])
})

test('after a failure, Redraft keeps the kept paragraphs and the draft that the note is about', async ({
  launch,
  provider,
}) => {
  provider.script.writer = [three, refusal, '新的结尾。', refusal, '另一稿。']
  const { page, press, draft, broken, lines } = await openDesk(launch, provider)
  await press('起草本章')
  await lines().nth(1).hover()
  await button(draft, '保留到这里，重写后面').nth(1).click()
  await page.keyboard.press('Enter')
  await expect(broken).toBeVisible()
  await press('重写')
  await expect.soft(lines()).toHaveText(['第一段写顾禾。', '第二段写裴照。', '新的结尾。'])

  await press('带批注重写')
  await page.keyboard.insertText('别写裴照')
  await page.keyboard.press('Enter')
  await expect(broken).toBeVisible()
  await press('重写')
  await expect(draft).toContainText('另一稿')
  expect(provider.requests.at(-1).prompt).toMatch(/别写裴照[^]*作者不满意的上一稿[^]*新的结尾/)
})

test('a keystroke in the text leaves a draft its Replace and its Accept', async ({ launch, provider }) => {
  provider.script.writer = ['模型写的。', '模型又写的。']
  const { page, call, ref, press, bar, editor, draft, saved } = await openDesk(launch, provider)
  await call('chapters.setText', { ...ref, text: '我写的。' })
  for (const [choice, text] of [
    ['替换正文', '模型写的。'],
    ['验收', '模型又写的。'],
  ]) {
    await press('另起一稿')
    await expect(draft).toContainText(text)
    const takes = page.locator('.sheet .segments').first()
    await takes.getByText('正文', { exact: true }).click()
    await editor.click()
    await page.keyboard.insertText('啊')
    await saved()
    await takes.getByText('候选稿').click()
    await expect(bar).toContainText('起草之后正文改过')
    await picture(page, 'streams-outdated')
    await expect(button(bar, choice)).toBeVisible()
    await press(choice)
    await expect(page.locator('.ProseMirror:visible')).toHaveText(text)
  }
})

test('half a rewrite cannot be taken; continued and taken, it is undone by Ctrl+Z', async ({ launch, provider }) => {
  provider.script.writer = [cutAfter('她悄悄摸进了港'), '口，天已经黑了。', refusal]
  const { page, call, ref, editor } = await openDesk(launch, provider)
  const text = '她去了码头，那时是傍晚。'
  await call('chapters.setText', { ...ref, text })
  await editor.getByText(text).click()
  await page.keyboard.press('ControlOrMeta+j')
  await button(editor, '改写').click()
  const cards = editor.getByRole('article', { name: '改写' })
  await expect(cards).toContainText('单次输出的上限')
  await expect(button(cards, '全部采用')).toBeHidden()
  await picture(page, 'streams-rewrite-cut')
  await button(cards, '接着写').click()

  await expect(button(cards, '全部采用')).toBeVisible()
  await button(cards, '再来一次').click()
  await expect(cards.last()).toContainText('拒绝了')
  await button(cards.last(), '丢弃').click()
  await expect(cards).toHaveCount(1)
  await button(cards, '全部采用').click()
  await expect(editor.locator('> p')).toHaveText('她悄悄摸进了港口，天已经黑了。')
  await expect(editor).toBeFocused()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(editor.locator('> p')).toHaveText(text)
})

test('after a refusal, a draft and a series go on with another model, and each word leads to its call @desktop', async ({
  launch,
  provider,
}) => {
  provider.script.writer = [cutAfter('Ships lay in the harb', 'content_filter'), refusal]
  const other = await startProvider({ writer: ['our, all twelve of them.', 'The fifth.', 'The sixth.'] })
  try {
    const { page, call, ref, press, broken, lines, editor } = await openDesk(launch, provider, 'en')
    async function goOnIn(scope, name) {
      await button(scope, 'Go on with another model…').click()
      await picture(page, name)
      await page.getByRole('menuitem', { name: 'Other · lenient' }).click()
    }
    await press('Draft this chapter')
    await expect(broken).toContainText('refused')
    await call('providers.add', { name: 'Other', protocol: 'openai', url: other.url, model: 'lenient' })
    await goOnIn(broken, 'streams-other-model')
    await expect(lines()).toHaveText(['Ships lay in the harbour, all twelve of them.'])
    await press('Take and edit')

    await call('series.start', { workId: ref.workId, count: 2 })
    await goOnIn(page.locator('.job'), 'streams-other-model-job')
    await expect.poll(() => other.requests.length).toBe(3)

    await button(page, 'Who wrote what').click()
    await editor.locator('> p').click({ position: { x: 60, y: 12 } })
    await button(page, 'Trace this passage').click()
    const trail = page.locator('.trail')
    await expect(trail.locator('.stage')).toHaveCount(1)
    await trail.locator('.stage').click()
    await expect(trail).toContainText('scripted')
    await expect(trail).not.toContainText('lenient')
    await picture(page, 'streams-trace')
  } finally {
    other.close()
  }
})

test('after Expand, an older paragraph is traced to the call that wrote it', async ({ launch, provider }) => {
  provider.script.writer = [three, '[1]\n风大了。']
  const { page, press, draft, editor } = await openDesk(launch, provider)
  await press('起草本章')
  await button(page, '扩写到目标').click()
  await expect(draft).toContainText('风大了')
  await press('放入正文修改')
  await button(page, '谁写了什么').click()
  await editor.getByText('第二段写裴照').click()
  await button(page, '这段的来历').click()
  const trail = page.locator('.trail')
  await trail.locator('summary.stage').click()
  await picture(page, 'streams-trace-expanded')
  await expect(trail).toContainText('放入正文')
  await expect(trail).not.toContainText('风大了')
})

test("Stop hangs up on a stream of keep-alives, and a redirect is not followed, by the host's own fetch @desktop", async ({
  launch,
  provider,
}) => {
  let hungUp = false
  async function stalled(reply) {
    await reply.text('写到一半')
    const timer = setInterval(() => reply.write(': keep-alive\n\n'), 50)
    reply.response.on('close', () => clearInterval(timer) ?? (hungUp = true))
  }
  const redirect = (reply) => reply.response.writeHead(307, { location: `${provider.url}/elsewhere` }).end()
  provider.script.writer = [stalled, redirect]
  const { press, draft, broken } = await openDesk(launch, provider)
  await press('起草本章')
  await expect(draft).toContainText('写到一半')
  await press('停止')
  await expect.poll(() => hungUp).toBe(true)
  await press('接着写')
  await expect(broken).toContainText('连不上')
  expect(provider.requests.filter(({ path }) => path.includes('elsewhere'))).toEqual([])
})
