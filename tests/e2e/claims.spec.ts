import { expect } from '@playwright/test'
import { answers, contradiction, draftText, paragraphs } from '../support/fourth-chapter'
import { openSampleIn, picture, test } from './fixtures'

const slip = paragraphs[1]
const faultless = draftText.replace(`${slip}\n\n`, '')
const continuity = (reply, { prompt }) => reply.say({ findings: prompt.includes(slip) ? [contradiction] : [] })

async function openWritten(launch, provider, text, language) {
  Object.assign(provider.script, answers, { continuity })
  const fubi = await launch(language)
  const desk = await openSampleIn(fubi, provider)
  await fubi.call('chapters.setText', { ...desk.ref, text })
  await expect(desk.editor).toContainText(paragraphs[0])
  return { ...fubi, ...desk }
}

test('a contradiction typed after the check takes the score away, and stops the accept', async ({
  launch,
  provider,
}) => {
  const { page, panel, editor, press, card, bar } = await openWritten(launch, provider, faultless)
  await press('检查')
  await expect(panel).toContainText('健康分')
  await editor.getByText('顾禾没有接').click()
  await page.keyboard.press('End')
  await page.keyboard.insertText(slip)
  await expect(card('未检查')).toContainText('有 2 句')
  await expect(panel).not.toContainText('健康分')
  await expect(card('连贯性')).toContainText('改动前')
  await picture(page, 'review-unchecked')

  await press('验收')
  await expect(bar).toContainText('1 处待裁决')
  await expect(bar).not.toContainText('已验收')
})

test('an accept at the cap says what it left undone, and the chapter stays marked until it is checked', async ({
  launch,
  provider,
}) => {
  const { page, call, panel, press, bar } = await openWritten(launch, provider, faultless, 'en')
  const [{ id: providerId }] = (await call('providers.list')).providers
  const price = { input: 500, output: 500, cacheRead: null, cacheWrite: null }
  await call('providers.setModel', { providerId, model: 'scripted', price, window: null })
  await call('spending.setCaps', { day: 0.01 })
  await press('Accept')
  await expect(page.locator('.toast.tone-alert')).toContainText(/continuity was not checked.*not read for memory.*cap/)
  await picture(page, 'accept-unchecked')

  await page.reload()
  const mark = page.getByRole('img', { name: 'Accepted unchecked' })
  await expect(mark).toBeVisible()
  await expect(bar).toContainText('Unchecked')
  await expect(panel).not.toContainText(/Health|\d+ \/ 100/)
  await call('spending.setCaps', { day: null })
  await press('Check')
  await expect(panel).toContainText('Health')
  await expect(mark).toBeHidden()
})
