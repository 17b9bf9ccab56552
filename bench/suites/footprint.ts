import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { found } from '@shared/errors'
import type { Bench, BenchWork } from '../support/bench'
import { median, ms, ratio, type Suite, type Table } from '../support/measure'
import { busyMsOf, familyOf, megabytesOf, postgresOf } from '../support/processes'
import { backUpForToday, bareEditorScript, hasElectron, inWindow, turnBack, withShims } from '../support/window'

const starts = 7
/** Idle is a whole minute, once the start's garbage is collected, so that all that comes once a minute falls in it. */
const [weighedAtMs, idleFromMs, idleMs] = [30_000, 50_000, 60_000]
const mb = (megabytes: number): string => `${megabytes.toFixed(0)} MB`

/** Starts an app with nothing attached to it, and gives the time to its caret. `use` runs before it is asked to quit. */
async function start(app: string, env: object, profile: string, use?: (pid: number) => Promise<void>): Promise<number> {
  const program = createRequire(import.meta.url)('electron') as string
  const caretWatch = ['-r', resolve('bench/support/caret-watch.cjs')]
  const args = ['--no-sandbox', ...withShims, ...caretWatch, app, `--user-data-dir=${profile}`]
  const began = performance.now()
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] })
  const ended = once(child, 'exit')
  for await (const line of createInterface(child.stdout)) if (line === 'caret') break
  const time = performance.now() - began
  await use?.(found(child.pid, 'process'))
  child.kill()
  await ended
  return time
}

async function atRest(bench: Bench, { workId, chapterId }: BenchWork): Promise<Table> {
  const { folder } = bench
  const page = join(folder, 'bare.html')
  const opening = "openBareEditor(document.body); document.querySelector('.ProseMirror').focus()"
  await writeFile(join(folder, 'bare.js'), `${await bareEditorScript()};${opening}`)
  await writeFile(page, '<!doctype html><meta charset="utf-8"><body><script src="bare.js"></script>')
  await bench.call('preferences.set', { place: { workId, chapterId } })
  await backUpForToday(bench)

  const apps = [
    { app: '.', env: { FUBI_LIBRARY: folder }, server: () => postgresOf(folder) },
    { app: 'bench/support/bare-app.cjs', env: { BARE_PAGE: page }, server: () => [] },
  ].map((each, at) => ({
    ...each,
    profile: join(folder, `profile-${at}`),
    times: Array<number>(),
    memory: 0,
    postgres: 0,
    idle: 0,
  }))
  await bench.lend(async () => {
    for (let round = 0; round <= starts; round++)
      for (const each of apps) each.times.push(await start(each.app, each.env, each.profile))
    for (const each of apps) {
      await start(each.app, each.env, each.profile, async (pid) => {
        const all = () => [...familyOf(pid), ...each.server()]
        await sleep(weighedAtMs)
        Object.assign(each, { memory: megabytesOf(all()), postgres: megabytesOf(each.server()) })
        await sleep(idleFromMs - weighedAtMs)
        const before = busyMsOf(all())
        await sleep(idleMs)
        each.idle = (busyMsOf(all()) - before) / idleMs
      })
    }
  })
  const row = (
    name: string,
    of: (app: (typeof apps)[number]) => number,
    format: (value: number) => string,
    compared = true,
  ) => {
    const [ours = NaN, bare = NaN] = apps.map(of)
    return [name, format(ours), format(bare), compared ? ratio(ours, bare) : '']
  }
  return {
    title: 'Start, memory and idle at 3,000 chapters',
    columns: ['Measure', 'Fubi', 'Bare Electron with TipTap', 'Ratio'],
    rows: [
      row('Start to a caret in the last chapter', ({ times }) => median(times.slice(1)), ms),
      row('Memory, all processes', ({ memory }) => memory, mb),
      row('Of that, Postgres', ({ postgres }) => postgres, mb, false),
      row(
        'Idle, of one core',
        ({ idle }) => idle,
        (share) => `${(share * 100).toFixed(2)}%`,
        false,
      ),
    ],
  }
}

/** Each switch is to a chapter that has not been open before. */
async function overSwitches(bench: Bench, work: BenchWork): Promise<Table> {
  const rows = await inWindow(bench, work, async (page, electron) => {
    const session = await page.context().newCDPSession(page)
    const measured = []
    for (let switched = 250; switched <= 1250; switched += 250) {
      for (let count = 0; count < 250; count++) await page.evaluate(turnBack)
      await session.send('HeapProfiler.collectGarbage')
      const { usedSize } = await session.send('Runtime.getHeapUsage')
      const all = [...familyOf(found(electron.process().pid, 'process')), ...postgresOf(bench.folder)]
      measured.push([switched, mb(megabytesOf(all)), mb(usedSize / 2 ** 20)])
    }
    return measured
  })
  return { title: 'Memory over switches of chapter', columns: ['Switches', 'All processes', "The page's heap"], rows }
}

const suite: Suite = async (bench) => {
  if (!hasElectron || process.platform !== 'linux')
    return [{ title: "Footprint: skipped, since it needs Linux and Electron's binary", columns: [], rows: [] }]
  const work = found((await bench.works()).at(-1), 'work')
  return [await atRest(bench, work), await overSwitches(bench, work)]
}
export default suite
