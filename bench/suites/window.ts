import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { _electron, type Page } from '@playwright/test'
import type { BenchWork } from '../support/bench'
import { median, sizeCells, sizeColumns, type Suite } from '../support/measure'

/** From a click to the frame after the selector matches, timed inside the page. */
function timeClick(page: Page, click: string, until: string): Promise<number> {
  return page.evaluate(`(async () => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    const began = performance.now()
    document.querySelector(${JSON.stringify(click)}).click()
    do await frame()
    while (!document.querySelector(${JSON.stringify(until)}))
    return performance.now() - began
  })()`)
}

const view = (nth: number) => `.views button:nth-child(${nth})`
const row = (title: string) => `.binder button[title^="${title} "]`

function stepsFor({ chapters }: BenchWork, round: number): [name: string, click: string, until: string][] {
  const title = `其${chapters - 1 - (round % 2)}`
  return [
    ['Switch chapter', row(title), `.sheet:has([data-text="${title}"]) .ProseMirror p`],
    ['Open the bible', view(2), '.field-line'],
    ['Open the board', view(3), '.lane .card'],
    ['Back to the desk', view(1), '.ProseMirror p'],
  ]
}

const suite: Suite = async (bench) => {
  if (!existsSync(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? 'node_modules/electron/dist')) {
    return [{ title: "The window: skipped, since Electron's binary is missing", columns: [], rows: [] }]
  }
  const times = new Map<string, number[]>()
  for (const work of await bench.works()) {
    await bench.call('preferences.set', { place: { workId: work.workId, chapterId: work.chapterId } })
    const rounds = await bench.lend(async () => {
      const args = [
        '-r',
        join(process.cwd(), 'tests/support/builtin-module.cjs'),
        '.',
        `--user-data-dir=${join(bench.folder, 'profile')}`,
      ]
      const electron = await _electron.launch({ args, env: { ...process.env, FUBI_LIBRARY: bench.folder } })
      const page = await electron.firstWindow()
      await page.waitForSelector('.ProseMirror p')
      const measured: [string, number][] = []
      for (let round = 0; round < 9; round++) {
        for (const [name, click, until] of stepsFor(work, round)) {
          await page.waitForTimeout(200)
          measured.push([name, await timeClick(page, click, until)])
        }
      }
      await electron.close()
      return measured
    })
    for (const [name] of stepsFor(work, 0)) {
      times.set(name, [
        ...(times.get(name) ?? []),
        median(rounds.filter(([each]) => each === name).map(([, time]) => time)),
      ])
    }
  }
  const rows = Array.from(times, ([name, sizes]) => [name, ...sizeCells(sizes)])
  return [{ title: 'The window, from a click to the painted screen', columns: ['Step', ...sizeColumns], rows }]
}
export default suite
