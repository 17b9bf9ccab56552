import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openSample, temporaryFolder } from '@tests/support/app'
import { answers, contradiction, paragraphs } from '@tests/support/fourth-chapter'
import { withConnection } from '@tests/support/populated'
import { Log } from '../../ledger/log'

const price = { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 }

/** A draft that is taken, edited, checked and accepted in spite of a contradiction. */
async function written(platform) {
  const fubi = await openSample(answers, platform)
  const { call, ref, provider } = fubi
  await call('providers.setModel', { providerId: provider.id, model: 'scripted', price, window: null })
  const { id: candidateId } = await call('drafts.write', ref)
  await call('drafts.take', { ...ref, candidateId, mode: 'replace' })
  await fubi.type(ref, [...paragraphs, '风停了。'].join('\n'))
  await call('review.check', ref)
  await call('review.accept', { ...ref, commandId: 'c', anyway: true, rationale: '她逞强' })
  return { ...fubi, candidateId }
}

test('a draft leads to its decisions, findings, frozen context and exact prompt, and so does a fact', async () => {
  const { call, workId, candidateId, provider, sql } = await written()
  const trail = await call('ledger.trail', { workId, of: { candidateId } })
  expect(trail.candidate).toMatchObject({ state: 'merged', position: 4, text: answers.writer })
  expect(trail.decisions).toMatchObject([{ kind: 'merge' }, { kind: 'accept', rationale: '她逞强' }])
  expect(trail.findings).toContainEqual(expect.objectContaining({ quote: contradiction.quote, state: 'dismissed' }))
  expect(trail.runs.map(({ trigger, stages, seal }) => [trigger, stages.map(({ stage }) => stage), seal.turn])).toEqual(
    [
      ['draft', ['generation'], 1],
      ['check', Array(5).fill('detection'), 2],
      ['accept', [], 3],
    ],
  )

  const [draft, check, accept] = trail.runs
  expect(check.seal.previous).toBe(draft.seal.hash)
  expect(accept.accept.decisionId).toBe(trail.decisions[1].id)
  expect(draft.stages[0]).toMatchObject({
    requestedModel: 'scripted',
    actualModel: 'scripted-1',
    receipt: expect.any(String),
  })
  const { promptVersion } = check.stages.find(({ agent }) => agent === 'continuity')
  expect(check.results).toContainEqual(
    expect.objectContaining({ judge: 'continuity', conclusion: 'blocked', rubric: promptVersion }),
  )
  expect(check.results).toContainEqual(expect.objectContaining({ judge: 'style', score: 88 }))

  const { turns, reply } = await call('ledger.call', { workId, callId: draft.stages[0].id })
  expect(turns.map(({ text }) => text)).toEqual(provider.requests[0].body.messages.map(({ content }) => content))
  expect(reply).toBe(answers.writer)
  const { items } = await call('ledger.context', { workId, runId: draft.id })
  expect(items).toContainEqual(expect.objectContaining({ label: '顾禾', text: expect.stringContaining('右掌刀伤') }))

  const [{ id: memoryId }] = await sql(`SELECT id FROM facts WHERE value = '潮簿的缺页'`)
  expect(await call('ledger.trail', { workId, of: { memoryId } })).toMatchObject({
    memory: { source: 'proposal', quote: '他从袖子里抽出一张纸。' },
    decisions: [{ kind: 'accept' }],
    runs: [{ id: check.id }, { id: accept.id }],
  })
})

test('a tampered row is refused by the database, and with its triggers off is found', async () => {
  const { call, sql, databaseUrl } = await written()
  const firstRun = '(SELECT min(id) FROM runs)'
  const tamperings = {
    runs: `UPDATE runs SET trigger = 'talk' WHERE id = ${firstRun}`,
    run_ends: `UPDATE run_ends SET state = 'failed' WHERE turn = 3`,
    calls: `UPDATE calls SET requested_model = 'cheaper' WHERE agent = 'pace'`,
    call_ends: 'UPDATE call_ends SET cost_micros = 0',
    frozen_contexts: 'UPDATE frozen_contexts SET budget = 1',
    ledger_texts: 'UPDATE ledger_texts SET body = (SELECT body FROM ledger_texts ORDER BY hash LIMIT 1)',
    receipts: `DELETE FROM receipts WHERE turn = 5`,
    quality_results: `UPDATE quality_results SET conclusion = 'clean' WHERE judge = 'continuity'`,
    decisions: `UPDATE decisions SET rationale = '别的' WHERE kind = 'merge'`,
    audit_log: `DELETE FROM audit_log WHERE action = 'candidate.accept'`,
    candidates: `UPDATE candidates SET text = '换过了' WHERE source = 'model'`,
  }
  const wholeRun = ['receipts', 'frozen_contexts', 'run_ends']
    .map((table) => `DELETE FROM ${table} WHERE run_id = ${firstRun}`)
    .join(';')
  const unguarded = (text) =>
    withConnection(databaseUrl, (connection) =>
      connection.query(`BEGIN; SET LOCAL session_replication_role = replica; ${text}; COMMIT`),
    )

  for (const [table, tampering] of Object.entries(tamperings)) {
    await expect(sql(tampering), table).rejects.toThrow(/append-only|immutable/)
    expect(await call('verify.run'), table).toEqual({ problems: [] })
    await unguarded(`CREATE SCHEMA kept; CREATE TABLE kept.rows AS TABLE ${table}; ${tampering}`)
    expect((await call('verify.run')).problems, table).not.toEqual([])
    await unguarded(
      `DELETE FROM ${table}; INSERT INTO ${table} OVERRIDING SYSTEM VALUE TABLE kept.rows; DROP SCHEMA kept CASCADE`,
    )
  }
  await unguarded(wholeRun)
  expect((await call('verify.run')).problems.join()).toContain('chain of runs is broken')
})

test('spending keeps currencies apart, and what has no data says so', async () => {
  const fresh = await openSample()
  expect(await fresh.call('ledger.spending', {})).toMatchObject({
    calls: 0,
    day: [],
    cacheHitRate: null,
    fallbackRate: null,
  })
  expect(await fresh.call('ledger.quality', { workId: fresh.workId })).toEqual([])

  const { call, workId, ref, addProvider, provider } = await written()
  const other = await addProvider({}, { name: 'Other', currency: 'CNY', model: 'second' })
  await call('providers.setModel', { providerId: other.id, model: 'second', price, window: null })
  await call('providers.setChain', {
    tier: 'writer',
    chain: [
      { providerId: provider.id, model: 'scripted' },
      { providerId: other.id, model: 'second' },
    ],
  })
  provider.script.writer = (reply) => reply.error(401, { message: 'Incorrect API key' })
  await call('drafts.write', ref)

  const oneCall = (176 * 2 + 1024 * 0.2 + 300 * 10) / 1e6
  const report = await call('ledger.spending', { workId })
  expect(
    report.work.map(({ key, currency, amount, calls }) => [key, currency, Math.round(amount / oneCall), calls]),
  ).toEqual([
    ['潮信', 'USD', 6, 7],
    ['潮信', 'CNY', 1, 1],
  ])
  expect(report).toMatchObject({ calls: 8, cacheHitRate: 1024 / 1200, fallbackRate: 1 / 8, failureRate: 1 / 8 })
  expect(report.latency.map(({ model }) => model)).toEqual(['scripted', 'second'])
  expect(await call('ledger.spending', {})).toEqual(report)
  expect(await call('ledger.runs', { workId, model: 'second', day: report.day[0].key })).toMatchObject([
    { trigger: 'draft', calls: 2 },
  ])
  expect(await call('ledger.runs', { workId, day: '2020-01-01' })).toEqual([])
  expect(await call('ledger.quality', { workId })).toEqual([
    { from: 4, to: 4, health: expect.any(Number), drafts: 2, used: 1 },
  ])

  expect(await call('ledger.candidates', { workId, limit: 1 })).toMatchObject([{ state: 'draft', excerpt: '灯灭了。' }])
  expect((await call('ledger.decisions', { workId })).map(({ kind }) => kind)).toEqual(['accept', 'merge'])
  expect((await call('ledger.audit', { workId })).map(({ action }) => action)).toContain('provider.save')
  expect((await call('ledger.agents', { language: 'zh' })).find(({ name }) => name === 'judge').writes).toEqual([])
  const { texts, onDisk } = await call('ledger.size', { workId })
  expect(texts).toBeGreaterThan(1000)
  expect(onDisk).toBeGreaterThan(texts)
})

test('the logs and the diagnostics tell what failed, with no key and no word of the story', async () => {
  const folder = await temporaryFolder()
  const { app, call, ref, sql, addProvider, workId } = await written({ folder })
  const key = 'sk-never-in-a-log'
  const { id: providerId } = await addProvider(
    { probe: (reply) => reply.error(401, { message: `Bad key ${key}` }) },
    { name: 'Keyed', key: { source: 'session', secret: key } },
  )
  await expect(call('providers.test', { providerId })).rejects.toMatchObject({ code: 'bad_key' })
  await expect(
    call('facts.record', {
      workId,
      subject: 'work',
      field: 'goal',
      value: '寻人',
      since: ref.chapterId,
      quote: '顾禾没说过的话',
    }),
  ).rejects.toThrow('顾禾')
  await app.call('顾禾', {})
  await sql(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION E'%\\n    at 顾禾 (顾禾.ts:1:1)', NEW.title; END $$;
    CREATE TRIGGER fail BEFORE UPDATE ON works FOR EACH ROW EXECUTE FUNCTION fail()`)
  await expect(call('works.update', { workId, title: '顾禾传' })).rejects.toThrow('顾禾传')

  await expect.poll(async () => (await call('ledger.diagnostics')).text).toContain('"method":"works.update"')
  const { text } = await call('ledger.diagnostics')
  await app.close()
  const log = await readFile(join(folder, 'logs', 'fubi.1.log'), 'utf8')
  expect(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ msg: 'failed', method: 'providers.test', code: 'bad_key' }),
      expect.objectContaining({ msg: 'failed', code: 'internal', fault: expect.objectContaining({ code: 'P0001' }) }),
    ]),
  )
  for (const written of [log, text]) expect(written).not.toMatch(/\p{Script=Han}|sk-never|127\.0/u)
})

test('the log is rotated, and old files go', async () => {
  const folder = await temporaryFolder()
  const log = new Log(folder, { size: '1k', count: 2 })
  await expect
    .poll(
      async () => {
        for (let line = 0; line < 20; line++) log.note('slow', { method: 'works.list', ms: line })
        return readdir(folder)
      },
      { interval: 10, timeout: 10_000 },
    )
    .toContain('fubi.6.log')
  await log.close()
  await expect.poll(async () => (await readdir(folder)).length).toBeLessThanOrEqual(3)
})
