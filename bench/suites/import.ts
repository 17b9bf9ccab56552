import { monitorEventLoopDelay } from 'node:perf_hooks'
import { exportFormats } from '@shared/contract/files'
import { asTextFile, chapterTexts } from '../support/books'
import { median, ms, sizeCells, sizeColumns, time, type Suite } from '../support/measure'

/** The time that `work` takes, the longest that it keeps the main thread from answering, and the memory that it adds. */
async function watch(work: () => Promise<unknown>) {
  const delays = monitorEventLoopDelay({ resolution: 5 })
  const before = process.memoryUsage.rss()
  let peak = before
  const sampler = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 20)
  delays.enable()
  const elapsed = await time(work)
  delays.disable()
  clearInterval(sampler)
  return { elapsed, stall: delays.max / 1e6, megabytes: (peak - before) / 2 ** 20 }
}

async function row<Subject>(
  label: string,
  subjects: readonly Subject[],
  work: (subject: Subject) => Promise<unknown>,
  rounds = 1,
) {
  const results = []
  for (const subject of subjects) {
    const runs = []
    for (let round = 0; round < rounds; round++) runs.push(await watch(() => work(subject)))
    results.push({ ...runs[0], elapsed: median(runs.map(({ elapsed }) => elapsed)) })
  }
  const memory = results.map(({ megabytes = NaN }) => megabytes.toFixed(0)).join(' / ')
  return [label, ...sizeCells(results.map(({ elapsed }) => elapsed)), ms(results.at(-1)?.stall ?? NaN), `${memory} MB`]
}

const suite: Suite = async (bench) => {
  const books = [300, 3000].map((count) => ({
    file: asTextFile(chapterTexts(count)),
    workId: '',
    exported: { fileName: '', base64: '' },
  }))
  const rows = [
    await row('Import TXT', books, async (book) => (book.workId = await bench.importText('imported', book.file)), 3),
  ]
  for (const format of exportFormats) {
    const name = format.toUpperCase()
    const write = async (book: (typeof books)[number]) =>
      (book.exported = await bench.call('export.file', { workId: book.workId, format }))
    rows.push(await row(`Export ${name}`, books, write, format === 'txt' ? 5 : 1))
    if (format === 'txt') {
      rows.push(
        await row('Match a TXT against its work', books, async ({ workId, exported: { fileName: name, base64 } }) => {
          const { importId } = await bench.call('import.open', { files: [{ name, base64 }] })
          await bench.call('import.preview', { importId, into: { workId, mode: 'update' } })
          await bench.call('import.close', { importId })
        }),
      )
    } else {
      rows.push(
        await row(`Import ${name}`, books, ({ exported: { fileName, base64 } }) =>
          bench.call('import.text', { fileName, base64 }),
        ),
      )
    }
  }
  const columns = ['Work', ...sizeColumns, 'Longest stall', 'Memory added']
  return [{ title: 'Import and export, 1 and 10 million characters', columns, rows }]
}
export default suite
