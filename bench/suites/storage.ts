import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { found } from '@shared/errors'
import { docFromText } from '@shared/prose/document'
import { median, ms, sizeCells, sizeColumns, time, type Suite } from '../support/measure'

const suite: Suite = async (bench) => {
  const { call } = bench
  const times = {
    'Back up a work, and read it back': [],
    'Restore it beside itself': [],
    'Delete the copy for good': [],
  } as Record<string, number[]>
  const [backups = [], restores = [], purges = []] = Object.values(times)
  const sizes: string[] = []
  const works = await bench.works()
  const delays = monitorEventLoopDelay({ resolution: 5 })
  delays.enable()
  for (const { workId } of works) {
    const file = join(bench.folder, `${workId}.zip`)
    const backUp = async () =>
      sizes.push(`${((await call('backups.create', { file, workId })).bytes / 2 ** 20).toFixed(1)} MB`)
    backups.push(await time(backUp))
    let copyId = ''
    restores.push(await time(async () => (copyId = (await call('backups.restore', { file })).works[0]?.id ?? '')))
    await call('works.setTrashed', { workId: copyId, trashed: true })
    purges.push(await time(() => call('purge.work', { workId: copyId })))
  }
  const { chapterId, workId } = found(works.at(-1), 'work')
  const saves: number[] = []
  const backingUp = { ended: false }
  const backup = call('backups.create', {}).finally(() => (backingUp.ended = true))
  for (let { revision } = await call('chapters.text', { workId, chapterId }); !backingUp.ended; await sleep(100)) {
    const save = { workId, chapterId, baseRevision: revision, doc: docFromText(`第${saves.length}次。`.repeat(500)) }
    saves.push(await time(async () => ({ revision } = await call('chapters.save', save))))
  }
  await backup
  let problems = 0
  const verifying = await time(async () => (problems = (await call('verify.run', {})).problems.length))
  delays.disable()
  const rows = Object.entries(times).map(([name, each]) => [name, ...sizeCells(each)])
  return [
    { title: 'Backups', columns: ['', ...sizeColumns], rows: [...rows, ['Archive', ...sizes, '']] },
    {
      title: 'Both works',
      columns: [
        'A save during a backup',
        'The slowest',
        'Verify',
        'Problems',
        'Longest pause of the main thread in all of this',
      ],
      rows: [[ms(median(saves)), ms(Math.max(...saves)), ms(verifying), problems, ms(delays.max / 1e6)]],
    },
  ]
}
export default suite
