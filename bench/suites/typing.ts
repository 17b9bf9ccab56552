import { readdirSync, readFileSync } from 'node:fs'
import type { ElectronApplication, Page } from '@playwright/test'
import { found } from '@shared/errors'
import { docFromText } from '@shared/prose/document'
import { chapterTexts } from '../support/books'
import { median, ms, ratio, type Suite } from '../support/measure'
import { bareEditorScript, hasElectron, inWindow, nextFrame, turnBack } from '../support/window'

const longText = chapterTexts(7).join('\n').slice(0, 20_000)
const [rounds, keysInRound, keyGapMs] = [4, 30, 70]

/** A second window of the same size and style sheet, with the same text in a bare editor. */
async function openBare(electron: ElectronApplication): Promise<Page> {
  const opened = electron.waitForEvent('window')
  await electron.evaluate(({ BrowserWindow }) => new BrowserWindow({ width: 1440, height: 900 }).loadURL('about:blank'))
  const page = await opened
  const sheet = found(
    readdirSync('out/renderer/assets').find((name) => name.endsWith('.css')),
    'style sheet',
  )
  await page.setContent(
    '<div class="page-scroller" style="height: 100vh"><div id="text" lang="zh" style="width: 720px; margin: auto"></div></div>',
  )
  await page.addStyleTag({ content: readFileSync(`out/renderer/assets/${sheet}`, 'utf8') })
  await page.addScriptTag({ content: await bareEditorScript() })
  await page.evaluate(`openBareEditor(document.getElementById('text'), ${JSON.stringify(docFromText(longText))})`)
  return page
}

/** Types in the middle of the text. Gives each key's time to its frame, and the page's whole work for each key. */
async function typist(page: Page) {
  await page.evaluate(`{
    window.latencies = []
    addEventListener('keydown', async ({ timeStamp }) => {
      await ${nextFrame}
      latencies.push(performance.now() - timeStamp)
    }, true)
  }`)
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const busyMs = async () =>
    ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN) *
    1000
  const paragraphs = page.locator('.ProseMirror p')
  const work: number[] = []
  return {
    async type(): Promise<void> {
      await page.bringToFront()
      await paragraphs.nth((await paragraphs.count()) >> 1).click()
      await page.waitForTimeout(400)
      const before = await busyMs()
      for (let typed = 0; typed < keysInRound; typed++) {
        await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key: '字', text: '字' })
        await page.waitForTimeout(keyGapMs)
      }
      work.push(((await busyMs()) - before) / keysInRound)
    },
    async figures(): Promise<number[]> {
      const latencies = (await page.evaluate<number[]>('latencies')).sort((a, b) => a - b)
      return [median(latencies), latencies[Math.floor(latencies.length * 0.95)] ?? NaN, median(work)]
    },
  }
}

/** The time between frames while the binder is scrolled by six rows in each. */
const timeScrolling = (page: Page): Promise<number[]> =>
  page.evaluate(`(async () => {
    const times = []
    for (let last = performance.now(); times.length < 60; last = performance.now()) {
      document.querySelector('.binder-scroller').scrollTop -= 200
      await ${nextFrame}
      times.push(performance.now() - last)
    }
    return times
  })()`)

async function timeSwitches(page: Page): Promise<number[]> {
  const times: number[] = []
  while (times.length < 15) {
    await page.waitForTimeout(300)
    times.push(await page.evaluate<number>(turnBack))
  }
  return times
}

const suite: Suite = async (bench) => {
  if (!hasElectron) return [{ title: "Typing: skipped, since Electron's binary is missing", columns: [], rows: [] }]
  const { workId } = found((await bench.works()).at(-1), 'work')
  const { id: chapterId } = await bench.call('chapters.create', { workId, title: '长章' })
  await bench.call('chapters.setText', { workId, chapterId, text: longText })

  const tables = await inWindow(bench, { workId, chapterId }, async (page, electron) => {
    await page.waitForSelector('.ProseMirror .name')
    const bare = await openBare(electron)
    const typists = [await typist(page), await typist(bare)]
    for (let round = 0; round < rounds; round++) for (const each of typists) await each.type()
    const [ours = [], theirs = []] = await Promise.all(typists.map((each) => each.figures()))
    await bare.close()
    const keys = [
      'Keystroke to paint, median',
      'Keystroke to paint, 95th percentile',
      'All work of the page, for each key',
    ].map((name, at) => [name, ms(ours[at] ?? NaN), ms(theirs[at] ?? NaN), ratio(ours[at] ?? NaN, theirs[at] ?? NaN)])
    const steps = [
      ['Switch chapter, to its text', ms(median(await timeSwitches(page)))],
      ['A frame of scrolling the binder', ms(median(await timeScrolling(page)))],
    ]
    return [
      {
        title: 'Typing in a chapter of 20,000 characters',
        columns: ['Measure', 'Fubi', 'Bare TipTap', 'Ratio'],
        rows: keys,
      },
      { title: 'The desk at 3,000 chapters', columns: ['Step', 'Time'], rows: steps },
    ]
  })
  await bench.call('structure.delete', { workId, chapterId })
  return tables
}
export default suite
