import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { openSample, openTestApp, temporaryFolder } from '@tests/support/app'
import { createDatabase, runSql } from '@tests/support/database'
import { startRelay } from '@tests/support/relay'

async function openOverNetwork(script, platform) {
  const [folder, direct] = [await temporaryFolder(), await createDatabase()]
  const network = await startRelay(direct)
  const fubi = await openSample(script, { folder, databaseUrl: network.url, ...platform })
  let baseRevision = 1
  /** As the window does it: on the revision that it last heard of. */
  async function save(text) {
    const answer = await fubi.call('chapters.save', { ...fubi.ref, baseRevision, doc: docFromText(text) })
    expect(answer.saved).toBe(true)
    baseRevision = answer.revision
  }
  const notices = async () => (await fubi.call('safety.notices')).map(({ kind }) => kind)
  const until = (wanted) => vi.waitFor(async () => expect(await notices()).toEqual(wanted), 10_000)
  return { ...fubi, folder, direct, network, save, until }
}

test('while the server is away, a save says so and a stream waits; then both are stored', async () => {
  const [midway, away] = [deferred(), deferred()]
  const { call, refs, ref, network, save, until, folder } = await openOverNetwork({
    async writer(reply) {
      await reply.text('断线之前，')
      midway.resolve()
      await away.promise
      await reply.say('断线之后。')
    },
  })
  const drafting = call('drafts.write', refs[2])
  await midway.promise
  network.goDown()
  await expect(save('一')).rejects.toMatchObject({ code: 'connection_lost' })
  await until(['offline'])
  away.resolve()
  await expect(save('一二')).rejects.toThrow(/cannot be reached/)

  network.comeBack()
  await until([])
  await save('一二三')
  expect(await drafting).toMatchObject({ state: 'draft', text: '断线之前，断线之后。' })
  expect([(await call('chapters.text', ref)).plain, await readdir(join(folder, 'unsaved'))]).toEqual(['一二三', []])
})

function deferred() {
  let resolve
  return { promise: new Promise((given) => (resolve = given)), resolve }
}

test('a save whose answer was lost is in no conflict with the next', async () => {
  const { call, ref, network, save } = await openOverNetwork()
  network.loseAnAnswer()
  await expect(save('一')).rejects.toMatchObject({ code: 'connection_lost' })
  await vi.waitFor(async () => expect((await call('chapters.text', ref)).plain).toBe('一'), 5000)
  await save('一二')
  expect((await call('chapters.text', ref)).plain).toBe('一二')
})

test('typing that never reached the server is there at the next start', async () => {
  const { app, ref, network, save, folder, direct } = await openOverNetwork()
  network.goDown()
  await expect(save('关机前的一句。')).rejects.toMatchObject({ code: 'connection_lost' })
  await app.close()
  const { call } = await openTestApp({ folder, databaseUrl: direct })
  expect((await call('chapters.text', ref)).plain).toBe('关机前的一句。')
})

test('after a sleep, dead connections are found out, and the lock is taken back from them', async () => {
  const { call, ref, network, save, until, direct } = await openOverNetwork(undefined, { heartbeatMs: 400 })
  await save('睡前。')
  network.forget()
  await save('睡前。醒后。').catch(() => until([]).then(() => save('睡前。醒后。')))
  expect((await call('chapters.text', ref)).plain).toBe('睡前。醒后。')
  await expect(openTestApp({ databaseUrl: direct })).rejects.toMatchObject({ code: 'library_in_use' })
})

test('nothing is written while another Fubi has taken the library, and what it wrote is seen afterwards', async () => {
  const { call, workId, network, save, until, direct } = await openOverNetwork()
  await call('works.get', { workId })
  network.goDown()
  await vi.waitFor(
    async () =>
      expect(
        await runSql(
          direct,
          `SELECT FROM pg_locks WHERE locktype = 'advisory'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
        ),
      ).toEqual([]),
    5000,
  )
  const other = await openTestApp({ databaseUrl: direct })
  await other.call('works.update', { workId, title: '改过的书名' })
  network.comeBack()
  await vi.waitFor(() => expect(save('一')).rejects.toMatchObject({ code: 'library_in_use' }), 10_000)
  await other.app.close()
  await until([])
  expect((await call('works.get', { workId })).title).toBe('改过的书名')
})
