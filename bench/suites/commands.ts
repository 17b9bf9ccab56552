import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { BenchWork } from '../support/bench'
import { medianTimes, ms, sizeCells, sizeColumns, type Suite } from '../support/measure'

const node = (...args: string[]) => promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28 })

const commands: Record<string, (work: BenchWork) => string[]> = {
  chapters: ({ workId }) => ['chapters', workId],
  'chapter show': ({ workId, chapters }) => ['chapter', 'show', workId, String(chapters)],
  context: ({ workId, chapters }) => ['context', workId, String(chapters)],
}

const suite: Suite = async (bench) => {
  const works = await bench.works()
  return bench.lend(async () => {
    const rows = []
    for (const [name, args] of Object.entries(commands)) {
      const times = await medianTimes(
        works,
        (work) => node('out/main/cli.cjs', '--library', bench.folder, ...args(work)),
        5,
      )
      rows.push([`\`fubi ${name}\``, ...sizeCells(times)])
    }
    const [bare = NaN] = await medianTimes([0], () => node('-e', ''), 5)
    const title = `Commands, with the start and stop of Postgres (a bare Node starts in ${ms(bare)})`
    return [{ title, columns: ['Command', ...sizeColumns], rows }]
  })
}
export default suite
