import { expect, test } from 'vitest'
import { contract } from '@shared/contract'
import { actInputs, openFurnished } from '@tests/support/acts'
import { openSample, openTestApp } from '@tests/support/app'
import { randomFrom, rowsIn } from '@tests/support/populated'
import { actsByMethod, otherCommands } from './commands'

/** Besides the ledger: what is derived, learnt or a record of work done, and the text that History keeps. */
const leftByUndo = ['dialects', 'job_steps', 'jobs', 'memories', 'mentions', 'migrations', 'removals']

const tablesWith = async (sql, trigger) =>
  (await sql(`SELECT tgrelid::regclass::text AS name FROM pg_trigger WHERE tgname = $1`, [trigger])).map(
    ({ name }) => name,
  )

function withActs(fubi) {
  const { app, call, sql, workId, databaseUrl } = fubi
  return {
    ...fubi,
    /** The act's id, or undefined if the call was refused or changed nothing. */
    async act(method, input) {
      const reply = await app.call(method, input)
      expect(reply.error?.code, reply.error?.message).not.toBe('internal')
      return reply.act?.id
    },
    undo: (...actIds) => call('acts.undo', { actIds }),
    /** Every row that an undo answers for, and what the author and the writer are told from memory. */
    async everything() {
      const tables = await tablesWith(sql, 'journal')
      const rows = Object.entries(await rowsIn(databaseUrl)).filter(([name]) => tables.includes(name))
      const reads = [
        'chapters.list',
        'bible.export',
        'threads.board',
        'memory.flagged',
        'proposals.inbox',
        'rules.list',
      ]
      const told = await Promise.all([...reads, 'context.preview'].map((method) => app.call(method, { workId })))
      return { ...Object.fromEntries(rows), told, providers: await call('providers.list') }
    },
  }
}

test('every command says how it is undone, in workflows/acts/undoing.ts', () => {
  const commands = Object.keys(contract).filter(
    (name) => contract[name].watches.length + contract[name].watchesBook.length === 0,
  )
  const declared = [...Object.keys(actsByMethod), ...Object.values(otherCommands).flat()]
  expect(declared.sort()).toEqual(commands.sort())
  expect(otherCommands.isFinal).toEqual(['purge.work'])
})

test('every table but the ledger is journaled: a new one calls make_undoable in its migration', async () => {
  const { sql } = await openTestApp()
  const covered = [...(await tablesWith(sql, 'journal')), ...(await tablesWith(sql, 'append_only'))]
  const tables = await sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY tablename COLLATE "C"`)
  expect(tables.map(({ tablename }) => tablename).filter((name) => !covered.includes(name))).toEqual(leftByUndo)
})

function chooser(seed) {
  const random = randomFrom(seed)
  let made = 0
  const pick = (choices) => choices[Math.floor(random() * choices.length)]
  return { pick, inputs: (fubi) => actInputs(fubi, pick, `新词${++made}`) }
}

test('each act, undone, leaves everything as it was; redone, as the act left it', async () => {
  const fubi = withActs(await openFurnished())
  const { inputs } = chooser(17)
  const before = await fubi.everything()
  const tried = Object.keys(actsByMethod).filter((method) => !['acts.undo', 'drafts.steady'].includes(method))
  for (const method of tried) {
    const actId = await fubi.act(method, await inputs(fubi)[method]())
    expect(actId, method).toBeDefined()
    const after = await fubi.everything()
    const undoId = await fubi.act('acts.undo', { actIds: [actId] })
    expect(await fubi.everything(), method).toEqual(before)
    const redoId = await fubi.act('acts.undo', { actIds: [undoId] })
    expect(await fubi.everything(), method).toEqual(after)
    await fubi.undo(redoId)
  }
}, 120_000)

test('any run of acts is undone step by step; out of turn, an undo is whole or changes nothing', async () => {
  const fubi = withActs(await openFurnished())
  const { pick, inputs } = chooser(18)
  async function actAtRandom(count) {
    const done = []
    while (done.length < count) {
      const [method, input] = pick(Object.entries(inputs(fubi)))
      const before = await fubi.everything()
      const actId = await fubi.act(method, await input())
      if (actId) done.push({ method, actId, before })
    }
    return done
  }
  for (let round = 0; round < 4; round++) {
    for (const { method, actId, before } of (await actAtRandom(10)).reverse()) {
      await fubi.undo(actId)
      expect(await fubi.everything(), method).toEqual(before)
    }
  }
  for (const { method, actId } of await actAtRandom(30)) {
    const before = await fubi.everything()
    const { error } = await fubi.app.call('acts.undo', { actIds: [actId] })
    if (error) expect([error.code, await fubi.everything()], method).toEqual(['undo_blocked', before])
  }
  expect(await fubi.call('verify.run')).toEqual({ problems: [] })
}, 120_000)

test('an undo that later work stands in the way of names that, and can be made once that is undone', async () => {
  const { call, workId, act, undo } = withActs(await openSample())
  const [hero, other] = (await call('bible.entries', { workId })).filter(({ type }) => type === 'character')
  const removal = await act('memory.setRetracted', { workId, id: hero.id, retracted: true })
  await call('entities.addAlias', { workId, entityId: other.id, name: hero.name })
  await expect(undo(removal)).rejects.toMatchObject({ code: 'undo_blocked', details: { said: hero.name } })
  const alias = (await call('bible.profile', { workId, entityId: other.id })).names.at(-1)
  await call('memory.setRetracted', { workId, id: alias.id, retracted: true })
  await undo(removal)
  await expect(undo(removal)).rejects.toMatchObject({ code: 'undo_gone' })

  const [{ id: threadId }] = await call('threads.board', { workId })
  const first = await act('threads.update', { workId, threadId, title: '甲' })
  await act('threads.update', { workId, threadId, note: '另一栏' })
  const third = await act('threads.update', { workId, threadId, title: '乙' })
  await expect(undo(first)).rejects.toMatchObject({ code: 'undo_blocked', details: { said: 'F-001 乙' } })
  await undo(first, third)
  expect((await call('threads.board', { workId }))[0]).toMatchObject({
    note: '另一栏',
    title: expect.not.stringMatching(/^[甲乙]$/),
  })
  expect(await act('threads.update', { workId, threadId, note: '另一栏' })).toBeUndefined()
})

test('a fact that comes back is held against the text as it is by then', async () => {
  const { call, workId, ref, type, act, undo } = withActs(await openSample())
  const subject = (await call('bible.entries', { workId })).find(({ name }) => name === '顾禾').id
  await type(ref, '顾禾再也没有回过盐场。')
  await call('facts.record', {
    workId,
    subject,
    field: 'rank',
    value: '逃人',
    since: ref.chapterId,
    quote: '再也没有回过盐场',
  })
  await type(ref, '顾禾再也没回过盐场。')
  const [{ id }] = await call('memory.flagged', { workId })
  const vouching = await act('memory.vouch', { workId, id })
  await type(ref, '天亮了。')
  await undo(vouching)
  expect(await call('memory.flagged', { workId })).toMatchObject([{ id, state: 'stale', quote: '再也没有回过盐场' }])
})

test('a provider comes back with its key, but an old key is never put back over a newer one', async () => {
  const fubi = withActs(await openSample())
  const provider = await fubi.addProvider({ writer: '好。' }, { key: { source: 'session', secret: 'sk-one' } })
  const providerId = provider.id
  await fubi.undo(await fubi.act('providers.remove', { providerId }))
  await fubi.call('drafts.write', fubi.ref)
  expect(provider.requests.at(-1).headers.authorization).toBe('Bearer sk-one')

  const rekey = (secret) =>
    fubi.act('providers.update', {
      providerId,
      name: 'Local',
      url: provider.url,
      model: 'scripted',
      key: { source: 'session', secret },
    })
  const first = await rekey('sk-two')
  await rekey('sk-three')
  await expect(fubi.undo(first)).rejects.toMatchObject({ code: 'undo_blocked' })
})

test('the acts on a work go when it is deleted for good', async () => {
  const { call, workId } = await openSample()
  await call('works.setTrashed', { workId, trashed: true })
  expect(await call('acts.list')).toMatchObject([{ deed: 'removed' }])
  await call('purge.work', { workId })
  expect(await call('acts.list')).toEqual([])
})
