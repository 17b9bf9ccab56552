import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { found } from '@shared/errors'
import type { Bench } from '../support/bench'
import { median, medianTimes, ms, ratio, time, type Suite } from '../support/measure'

const queries = ['，', '之', '玄德', '赤壁', '天下大势', '并无此句', 'Lantern']

/** The book as the one file that `grep` is given. */
async function asOneFile({ call, folder }: Bench, workId: string): Promise<string> {
  const texts: string[] = []
  for (const { id } of await call('chapters.list', { workId }))
    texts.push((await call('chapters.text', { workId, chapterId: id })).plain)
  const path = join(folder, 'book.txt')
  writeFileSync(path, texts.join('\n'))
  return path
}

/** Timed by the shell, so that starting it from a large process is not held against `grep`. Bytes are its fastest. */
function grep(text: string, path: string): { total: number; time: number } {
  const script = 'TIMEFORMAT=%R; { time grep -F -o -- "$0" "$1" | wc -l; } 2>&1'
  const printed = execFileSync('bash', ['-c', script, text, path], { env: { ...process.env, LC_ALL: 'C' } })
  const [total = NaN, seconds = NaN] = printed.toString().trim().split('\n').map(Number)
  return { total, time: seconds * 1000 }
}

const suite: Suite = async (bench) => {
  const { call } = bench
  const { workId } = found((await bench.works()).at(-1), 'work')
  const firsts: number[] = []
  for (let round = 0; round < 3; round++) {
    await bench.lend(() => Promise.resolve())
    await call('chapters.list', { workId })
    firsts.push(await time(() => call('search.text', { workId, text: '玄德' })))
  }

  const path = await asOneFile(bench, workId)
  const rows = []
  for (const text of queries) {
    const [ours = NaN] = await medianTimes([text], () => call('search.text', { workId, text }), 11)
    const greps = Array.from({ length: 5 }, () => grep(text, path))
    const { total } = await call('search.text', { workId, text })
    if (total !== greps[0]?.total) throw new Error(`grep counts "${text}" otherwise.`)
    const theirs = median(greps.map((run) => run.time))
    rows.push([text, total, ms(ours), ms(theirs), ratio(ours, theirs)])
  }

  const inBible = () => call('search.entries', { workId, text: '第12条' })
  const replacing = { workId, text: '赤壁', replacement: '乌林' }
  const { chapters } = await call('search.text', { workId, text: replacing.text })
  const others = [
    ['The first search after a start', ms(median(firsts))],
    ['The first search of the bible and outline', ms(await time(inBible))],
    ['A later one', ms(median(await medianTimes([workId], inBible, 11)))],
    [`Replace in ${chapters} chapters`, ms(await time(() => call('search.replace', replacing)))],
    ['Undo it', ms(await time(() => call('search.undo', { workId })))],
    [
      'The report of who wrote what',
      ms(median(await medianTimes([workId], () => call('origins.report', { workId }), 3))),
    ],
  ]
  return [
    {
      title: 'Searching 10 million characters',
      columns: ['Query', 'Total', 'Fubi', '`grep -F -o`, counted', 'Ratio'],
      rows,
    },
    { title: 'Across the same work', columns: ['Step', 'Time'], rows: others },
  ]
}
export default suite
