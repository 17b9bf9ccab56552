import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { temporaryFolder } from '../support/app'
import { randomFrom } from '../support/populated'
import { findProgram, lacks } from '../support/prerequisites'
import { builtFubi, runFubi, serveFubi, serverPids, signalAll } from '../support/processes'

const missing = lacks('Linux, with unshare and nsenter', findProgram('unshare') && findProgram('nsenter'))

/** A small disk on an empty folder, seen only by the commands that begin with `enter`. */
async function mountOwnDisk(megabytes) {
  const folder = await temporaryFolder()
  const script = `mount -t tmpfs -o size=${megabytes}m fubi "$0" && echo && read end`
  const holder = spawn('unshare', ['--user', '--map-root-user', '--mount', 'sh', '-c', script, folder])
  onTestFinished(() => holder.stdin.end())
  await once(holder.stdout, 'data')
  const enter = ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials']
  const shell = (script) => promisify(execFile)(enter[0], [...enter.slice(1), 'sh', '-c', script, folder])
  return { library: join(folder, '书房'), command: [...enter, ...builtFubi], shell }
}

async function openChapter(library, options) {
  const fubi = await serveFubi(library, options)
  onTestFinished(() => fubi.stop())
  const work = (await fubi.call('works.list'))[0] ?? (await fubi.call('works.createSample', { language: 'zh' }))
  const ref = { workId: work.id, chapterId: (await fubi.call('chapters.list', { workId: work.id }))[3].id }
  let { revision } = await fubi.call('chapters.text', ref)
  return {
    ...fubi,
    ref,
    text: async () => (await fubi.call('chapters.text', ref)).plain,
    async save(text) {
      const answer = await fubi.call('chapters.save', { ...ref, baseRevision: revision, doc: docFromText(text) })
      expect(answer.saved).toBe(true)
      revision = answer.revision
    },
  }
}

test.skipIf(missing)('a full disk and a read-only folder are each named, and lose nothing', async () => {
  const { library, command, shell } = await mountOwnDisk(220)
  const fill = () => shell('cat /dev/zero >> "$0/filler"').catch(() => undefined)
  const random = randomFrom(11)
  const noise = () => Array.from({ length: 60_000 }, () => String.fromCharCode(0x4e00 + random() * 20_000)).join('')
  let fubi = await openChapter(library, { command })
  const { file } = await fubi.call('backups.create')

  await fill()
  let acknowledged = ''
  const failure = await (async () => {
    for (let text = noise(); ; text = noise()) await fubi.save(text).then(() => (acknowledged = text))
  })().catch((error) => error)
  expect(failure).toMatchObject({ code: 'disk_full', message: expect.stringMatching(/^The disk is full/) })
  await expect(fubi.call('backups.create')).rejects.toMatchObject({ code: 'disk_full' })
  expect((await fubi.call('backups.status')).backups).toMatchObject([{ file }])

  await shell('truncate --size=-40M "$0/filler"')
  await vi.waitFor(() => fubi.save((acknowledged = '有了一点空间。')), 10_000)

  const pids = serverPids(library, `/proc/${fubi.pid}/root`)
  await fubi.stop('SIGKILL')
  signalAll(pids, 'SIGKILL')
  await fill()
  fubi = await openChapter(library, { command })
  expect(await fubi.text()).toBe(acknowledged)
  expect(await fubi.call('safety.notices')).toMatchObject([{ kind: 'diskLow' }])
  await fill()
  expect(await fubi.stop(), 'it quits on a full disk').toBe(0)
  await shell('rm "$0/filler"')
  fubi = await openChapter(library, { command })
  await fubi.save('腾出空间以后。')
  await fubi.stop()

  const run = async (...args) => (await runFubi(['--library', library, '--json', ...args], {}, command)).json
  await shell('mount -o remount,bind,ro "$0"')
  expect((await run('works')).error).toMatchObject({
    code: 'folder_read_only',
    message: expect.stringContaining(library),
  })
  await shell('mount -o remount,bind,rw "$0"')
  fubi = await openChapter(library, { command })
  expect([await fubi.text(), await fubi.call('verify.run')]).toEqual(['腾出空间以后。', { problems: [] }])
})

test.skipIf(missing)('a sleep, a taken port and a clock set back lose nothing and keep the order', async () => {
  const library = await temporaryFolder()
  let fubi = await openChapter(library)
  await fubi.call('chapters.setText', { ...fubi.ref, text: '第一稿。' })
  const { file: earlier } = await fubi.call('backups.create')

  const everything = [fubi.pid, ...serverPids(library)]
  const saving = fubi.call('chapters.setText', { ...fubi.ref, text: '睡前的第二稿。' })
  signalAll(everything, 'SIGSTOP')
  await sleep(1000)
  signalAll(everything, 'SIGCONT')
  await saving
  await fubi.stop()

  // After a reboot, the pid and the port that the last server left on record may both be another program's.
  const stranger = createServer((socket) => socket.destroy())
  await once(stranger.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => stranger.close())
  const { port } = stranger.address()
  await writeFile(join(library, 'postgres', 'postmaster.pid'), `${process.pid}\n${library}/postgres\n0\n${port}\n`)
  const refused = await runFubi(['--library', library, 'serve', '--port', String(port)])
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`Port ${port} cannot be used`) })

  fubi = await openChapter(library, {
    env: { NODE_OPTIONS: `--require "${resolve('tests/support/clock-set-back.cjs')}"` },
  })
  expect(await fubi.call('safety.notices')).toMatchObject([{ kind: 'clockBehind' }])
  await fubi.call('chapters.setText', { ...fubi.ref, text: '去年的第三稿。' })
  const versions = await fubi.call('versions.list', fubi.ref)
  const texts = await Promise.all(versions.map(({ id }) => fubi.call('versions.text', { ...fubi.ref, versionId: id })))
  expect(texts).toEqual(['去年的第三稿。', '睡前的第二稿。', '第一稿。'])
  const { file: later } = await fubi.call('backups.create')
  expect((await fubi.call('backups.status')).backups.map(({ file }) => file)).toEqual([later, earlier])
})
