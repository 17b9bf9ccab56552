import type { BenchWork } from '../support/bench'
import { median, sizeCells, sizeColumns, type Suite } from '../support/measure'
import { hasElectron, inWindow, timeClick } from '../support/window'

const view = (name: string) => `.views [data-view=${name}]`
const row = (title: string) => `.binder button[title^="${title} "]`

function stepsFor({ chapters }: BenchWork, round: number): [name: string, click: string, until: string][] {
  const title = `其${chapters - 1 - (round % 2)}`
  return [
    ['Switch chapter', row(title), `.sheet:has([data-text="${title}"]) .ProseMirror p`],
    ['Open the bible', view('bible'), '.field-line'],
    ['Open the board', view('threads'), '.lane .card'],
    ['Open the serial desk', view('serial'), '.serial .shares'],
    ['Back to the desk', view('write'), '.ProseMirror p'],
  ]
}

const suite: Suite = async (bench) => {
  if (!hasElectron) {
    return [{ title: "The window: skipped, since Electron's binary is missing", columns: [], rows: [] }]
  }
  const times = new Map<string, number[]>()
  for (const work of await bench.works()) {
    const rounds = await inWindow(bench, work, async (page) => {
      const measured: [string, number][] = []
      for (let round = 0; round < 9; round++) {
        for (const [name, click, until] of stepsFor(work, round)) {
          await page.waitForTimeout(200)
          measured.push([name, await timeClick(page, click, until)])
        }
      }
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
