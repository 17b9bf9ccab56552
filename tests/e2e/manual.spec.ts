import { mkdir, writeFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { englishAnswers } from '../support/english-chapter'
import { answers } from '../support/fourth-chapter'
import { openSampleIn, test } from './fixtures'
import { furnish } from './furnish'
import { settle } from './inspection'

// `npm run pictures` takes the manual's pictures, of the sample work in each language.
const folder = process.env.FUBI_MANUAL_PICTURES
const languages = folder ? Object.entries({ zh: answers, en: englishAnswers }) : []

for (const [language, script] of languages) {
  test(`the manual's pictures: ${language}`, async ({ launch, provider }) => {
    test.slow()
    Object.assign(provider.script, script)
    const fubi = await launch(language)
    const { page, call } = fubi
    const view = (name) => page.locator(`.views [data-view=${name}]`).click()
    const chromium = await page.context().newCDPSession(page)
    await page.emulateMedia({ reducedMotion: 'reduce' })
    await page.setViewportSize({ width: 1280, height: 720 })
    await mkdir(`${folder}/${language}`, { recursive: true })

    /** WebP takes a third of the bytes of PNG, and only Chromium's own protocol offers it. */
    async function take(name, shown) {
      await expect(shown.first(), name).toBeVisible()
      await page.mouse.move(640, 719)
      await settle(page)
      const { data } = await chromium.send('Page.captureScreenshot', { format: 'webp', quality: 75 })
      await writeFile(`${folder}/${language}/${name}.webp`, data, 'base64')
    }

    await take('welcome', page.locator('.start'))
    const desk = await openSampleIn(fubi, provider)
    const [{ id: providerId }] = (await call('providers.list')).providers
    const price = { input: 2, output: 8, cacheRead: null, cacheWrite: null }
    await call('providers.setModel', { providerId, model: 'scripted', price, window: null })

    await view('planning')
    await take('outline', page.locator('.work-view textarea'))
    await view('bible')
    await take('bible', page.locator('.work-view h2'))
    await view('threads')
    await take('threads', page.locator('.work-view .card'))
    await page.locator('.top-bar [aria-haspopup]').click()
    await page.getByRole('menuitem').last().click()
    await take('catch-up', page.locator('.work-view h2'))

    await view('write')
    await desk.press(/^(起草本章|Draft this chapter)$/)
    await take('draft', desk.bar.getByRole('button', { name: /放入正文修改|Take and edit/ }))
    await desk.press(/^(检查|Check)$/)
    await take('check', desk.bar.getByRole('button', { name: /仍然验收|Accept anyway/ }))
    await desk.press(/仍然验收|Accept anyway/)
    await page.locator('.toast .icon-button').click()
    await furnish(fubi, provider)
    await view('inbox')
    await take('inbox', page.locator('.work-view .card'))
  })
}
