import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { expect, onTestFinished, test, vi } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { startServer, stopServer } from '../../src-main/store/postgres/server'
import { temporaryFolder } from '../support/app'
import { activities } from '../support/crash-activities'
import { randomFrom, rowsIn, withConnection } from '../support/populated'
import { chromiumPath, lacks } from '../support/prerequisites'
import { serveFubi, serverPids, signalAll, spawnFubi } from '../support/processes'
import { startProvider } from '../support/provider'
import { loadReleased, releasedFormats } from '../support/released-formats'

const kinds = [...Object.keys(activities), 'migration']
const victims = ['app', 'postgres', 'both']
const rounds = Number(process.env.FUBI_CRASH_ROUNDS ?? kinds.length)
const seed = Number(process.env.FUBI_CRASH_SEED ?? 11)
const random = randomFrom(seed)
/** A run for the figure holds the opening to its limit. In CI, other tests share the machine. */
const openLimitMs = process.env.FUBI_CRASH_ROUNDS ? 3000 : 15_000

/** Kills the app, the server's first process or all of its processes, or both. */
function kill(victim, appPid, library) {
  const server = serverPids(library).slice(0, random() < 0.5 ? 1 : undefined)
  signalAll([...(victim === 'postgres' ? [] : [appPid]), ...(victim === 'app' ? [] : server)], 'SIGKILL')
  return performance.now()
}

/** Saves without a pause, and knows which save was last acknowledged. */
function keepSaving(call, ref, going) {
  const saves = { acknowledged: 0 }
  saves.ended = (async () => {
    const { plain, ...stored } = await call('chapters.text', ref)
    let { revision } = stored
    for (let count = (saves.acknowledged = parseInt(plain) || 0) + 1; going(); count++, await sleep(20)) {
      ;({ revision } = await call('chapters.save', { ...ref, baseRevision: revision, doc: docFromText(`${count}次`) }))
      saves.acknowledged = count
    }
  })().catch(() => undefined)
  return saves
}

async function openScene() {
  const library = join(await temporaryFolder(), '我的 书房')
  const provider = await startProvider()
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ['--disable-background-networking', '--disable-component-update'],
  })
  let fubi = await serveFubi(library)
  onTestFinished(() => Promise.all([provider.close(), browser.close(), fubi.stop()]))
  const call = (method, input) => fubi.call(method, input)
  await call('providers.add', { name: 'Local', protocol: 'openai', url: provider.url, model: 'scripted' })
  const { id: workId } = await call('works.createSample', { language: 'zh' })
  const saved = { workId, chapterId: (await call('chapters.list', { workId }))[3].id }
  const openPage = () => browser.newPage().then((page) => page.goto(fubi.url).then(() => page))
  const scene = { call, provider, workId, openPage }
  const spans = {}

  async function tidy() {
    for (const { id } of (await call('works.list')).filter(({ id }) => id !== workId)) {
      await call('works.setTrashed', { workId: id, trashed: true })
      await call('purge.work', { workId: id })
    }
  }
  async function measure(kind) {
    const { run } = await activities[kind](scene)
    const began = performance.now()
    await run()
    const took = performance.now() - began
    await tidy()
    return took
  }

  return async function round(kind, victim) {
    const trickles = kind === 'typing' || kind === 'streaming'
    if (!trickles) spans[kind] ??= await measure(kind)
    const { run, spanMs = spans[kind], closeWindow, check } = await activities[kind](scene)
    let [going, answered] = [true, false]
    const saves = keepSaving(call, saved, () => going)
    const running = run(() => going).then(
      () => (answered = true),
      () => undefined,
    )
    await sleep(spanMs * (trickles ? 0.5 + random() / 2 : random()))
    const [midway, appLived] = [!answered, victim === 'postgres']
    const killedAt = kill(victim, fubi.pid, library)

    if (!appLived) {
      going = false
      await Promise.all([fubi.stop('SIGKILL'), closeWindow?.(), saves.ended, running])
    }
    const began = appLived ? killedAt : performance.now()
    if (appLived) await sleep(100)
    else fubi = await serveFubi(library)
    await vi.waitFor(() => call('preferences.set', { theme: 'paper' }), { timeout: 30_000, interval: 10 })
    const openMs = performance.now() - began
    going = false
    await Promise.all([saves.ended, running])

    expect(await call('verify.run')).toEqual({ problems: [] })
    expect(parseInt((await call('chapters.text', saved)).plain) || 0).toBeGreaterThanOrEqual(saves.acknowledged)
    const lost = await check({ answered, killedAt, appLived })
    await tidy()
    return { openMs, midway, lostMs: trickles ? lost : 0 }
  }
}

/** A library of its own, which each round puts back in a released format. */
async function openUpgrades() {
  const library = await temporaryFolder()
  onTestFinished(() => stopServer(library))
  let spanMs = 400

  return async function round(_, victim) {
    const { archive, checksums } = releasedFormats[Math.floor(random() * releasedFormats.length)]
    const { connection } = await startServer(library)
    const tables = await loadReleased(connection, archive)
    const before = await rowsIn(connection, tables)
    await writeFile(join(library, 'format'), (await checksums()).match(/\w+(?=\.sql)/g).join('\n'))

    const child = spawnFubi(['--library', library, 'serve'])
    onTestFinished(() => child.kill())
    const exited = once(child, 'exit')
    let printed = ''
    child.stdout.on('data', (text) => (printed += text))
    // The upgrade begins with the app's first connection: its backup, and then its migrations.
    await withConnection({ ...connection, database: 'postgres' }, async (watcher) => {
      const connected = `SELECT FROM pg_stat_activity WHERE application_name LIKE 'Fubi %'`
      while ((await watcher.query(connected)).rowCount === 0) await sleep(5)
    })
    await sleep(spanMs * random())
    const midway = !printed
    spanMs *= midway ? 1.1 : 0.7
    const began = kill(victim, child.pid, library)

    let fubi
    if (victim === 'postgres')
      await vi.waitFor(() => expect(printed).toMatch(/^http/), { timeout: 30_000, interval: 10 })
    else fubi = await exited.then(() => serveFubi(library))
    onTestFinished(() => fubi?.stop())
    const verify = () => fetch(`${fubi?.url ?? printed.trim()}call/verify.run`, { method: 'POST', body: '{}' })
    const openMs = performance.now() - began
    await vi.waitFor(async () => expect(await (await verify()).json()).toEqual({ value: { problems: [] } }), 10_000)
    child.kill()
    await Promise.all([exited, fubi?.stop()])
    expect(await rowsIn((await startServer(library)).connection, tables)).toEqual(before)
    return { openMs, midway, lostMs: 0 }
  }
}

function report(results) {
  const most = (values) => Math.round(Math.max(...values))
  const rows = [...kinds, 'all'].map((kind) => {
    const own = results.filter((result) => kind === 'all' || result.kind === kind)
    const opens = own.map(({ openMs }) => openMs).sort((a, b) => a - b)
    const cells = [
      own.length,
      own.filter(({ midway }) => midway).length,
      Math.round(opens[opens.length >> 1]),
      most(opens),
    ]
    return [kind, ...cells, most(own.map(({ lostMs }) => lostMs))].join('\t')
  })
  console.log(`Seed ${seed}\nduring\tkills\tmidway\tmedian ms to open\tmost\tmost ms lost\n${rows.join('\n')}`)
}

test.skipIf(lacks('Linux and Chromium', process.platform === 'linux' && chromiumPath()))(
  'whatever is killed, and whenever, the library opens by itself, sound, with every acknowledged save',
  async () => {
    const [inScene, inUpgrade] = [await openScene(), await openUpgrades()]
    const results = []
    for (let at = 0; at < rounds; at++) {
      const [kind, victim] = [kinds[at % kinds.length], victims[(at + seed) % victims.length]]
      const result = await (kind === 'migration' ? inUpgrade : inScene)(kind, victim).catch((error) => {
        throw Object.assign(error, { message: `Round ${at}, ${victim} killed during ${kind}: ${error.message}` })
      })
      results.push({ at, kind, victim, ...result })
    }
    if (process.env.FUBI_CRASH_ROUNDS) report(results)
    expect(results.filter(({ openMs, lostMs }) => openMs > openLimitMs || lostMs > 1000)).toEqual([])
  },
  120_000 + rounds * 30_000,
)
