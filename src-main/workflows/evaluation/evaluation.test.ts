import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

const rubric = [
  { name: '连贯', description: '不与前文抵触' },
  { name: '场面', description: '' },
]
const [plain, vivid] = ['他们上了塘。', '潮水拍在塘石上，他们一步一步往上走。']

/** Prefers the vivid draft wherever it stands, by `lead`. */
const judgeBy =
  (lead) =>
  (reply, { prompt }) => {
    const [low, high] = [
      [4, 6],
      [4 + lead, 6 + lead],
    ]
    const vividFirst = prompt.indexOf(vivid) < prompt.indexOf(plain)
    return reply.say({ reason: '有场面。', first: vividFirst ? high : low, second: vividFirst ? low : high })
  }

async function openComparison(judge = judgeBy(1)) {
  const fubi = await openSample({ writer: plain, judge })
  const { call, workId, refs, provider } = fubi
  const other = await fubi.addProvider({ writer: vivid, judge: judgeBy(3) }, { name: 'Other', model: 'larger' })
  const routes = [
    { providerId: provider.id, model: 'scripted' },
    { providerId: other.id, model: 'larger' },
  ]
  await call('providers.setModel', {
    ...routes[1],
    price: { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 },
    window: null,
  })
  const dataset = { workId, name: '题集', rubric, chapterIds: [refs[2].chapterId, refs[1].chapterId] }
  const { id: datasetId } = await call('datasets.save', dataset)
  const { version } = await call('agents.save', {
    name: 'writer',
    prompts: { zh: '写{{heading}}，多写海。' },
    activate: false,
  })
  const comparison = {
    workId,
    datasetId,
    judges: routes,
    arms: [{ route: routes[0] }, { route: routes[1], promptVersion: version, maxEntities: 1 }],
  }
  const run = async () => call('jobs.wait', await call('evaluations.start', comparison))
  return { ...fubi, other, dataset, datasetId, comparison, run }
}

test('chapters are replayed as of their own time under two settings, and judged blind in both orders', async () => {
  const { call, workId, provider, other, comparison, run, refs } = await openComparison()
  const book = await call('export.file', { workId, format: 'txt' })
  expect(await call('evaluations.quote', comparison)).toMatchObject({ calls: 8 })
  expect(await run()).toMatchObject({ state: 'done', failedSteps: [] })

  const asked = (server, agent) => server.requests.filter((each) => each.agent === agent).map(({ prompt }) => prompt)
  const third = (await call('chapters.text', refs[2])).plain.split('\n')[1]
  for (const { prompt } of [...provider.requests, ...other.requests]) expect(prompt).not.toContain(third)
  expect(asked(other, 'writer')).toEqual([expect.stringContaining('多写海'), expect.stringContaining('多写海')])
  expect(asked(provider, 'writer').join()).not.toContain('多写海')
  const vividFirst = (server) =>
    asked(server, 'judge').filter((prompt) => prompt.indexOf(vivid) < prompt.indexOf(plain)).length
  expect(vividFirst(provider) + vividFirst(other)).toBe(2)
  expect(asked(provider, 'judge').join()).not.toMatch(/larger|scripted|多写海/)

  const [outcome] = await call('evaluations.list', { workId })
  expect(outcome.overall).toMatchObject({
    wins: [0, 4],
    ties: 0,
    scores: [{ mean: 5, deviation: 0, count: 4 }, { mean: 7 }],
  })
  expect(outcome.overall.scores[1].deviation).toBeCloseTo(Math.sqrt(4 / 3))
  expect(outcome.criteria.map((arms) => arms.map(({ mean }) => mean))).toEqual([
    [4, 6],
    [6, 8],
  ])
  expect(outcome.costs).toMatchObject([{ unpriced: 2 }, { unpriced: 0, amounts: { USD: expect.any(Number) } }])

  const pair = { workId, pairId: outcome.pairs[0].id }
  const { texts, revealed } = await call('evaluations.pair', pair)
  expect(revealed).toBeNull()
  const scores = texts.map((text) => (text === plain ? [9, 9] : [2, 2]))
  await expect(call('evaluations.judge', { ...pair, scores: [[9], [2]] })).rejects.toMatchObject({
    code: 'invalid_input',
  })
  await call('evaluations.judge', { ...pair, scores })
  await expect(call('evaluations.judge', { ...pair, scores })).rejects.toMatchObject({ code: 'already_decided' })
  expect((await call('evaluations.pair', pair)).revealed.firstArm).toBe(texts[0] === plain ? 0 : 1)
  const [{ judges, overall }] = await call('evaluations.list', { workId })
  expect(judges.find(({ judge }) => judge === null).wins).toEqual([1, 0])
  expect(overall).toEqual(outcome.overall)

  expect(await call('export.file', { workId, format: 'txt' })).toEqual(book)
  expect(await call('verify.run')).toEqual({ problems: [] })
})

test('a dataset is locked at first use, and a change makes its next version', async () => {
  const { call, sql, workId, dataset, datasetId, run } = await openComparison()
  expect(await call('datasets.save', dataset)).toEqual({ id: datasetId })
  await run()
  await expect(sql(`UPDATE datasets SET criteria = '[]'`)).rejects.toThrow('append-only')
  await call('datasets.save', { ...dataset, rubric: rubric.slice(1) })
  expect(await call('datasets.list', { workId })).toMatchObject([
    { version: 2, locked: false },
    { version: 1, locked: true, rubric },
  ])
})

test('an evaluation candidate can never become text, in code or in the database', async () => {
  const { call, sql, workId, run, refs } = await openComparison()
  await run()
  const [{ id, chapter_id: chapterId }] = await sql(`UPDATE candidates SET state = 'passed' RETURNING id, chapter_id`)
  const subject = { workId, chapterId, candidateId: id }
  await expect(call('drafts.take', { ...subject, mode: 'append' })).rejects.toMatchObject({
    code: 'only_for_evaluation',
  })
  await expect(call('review.accept', { ...subject, commandId: 'c' })).rejects.toMatchObject({
    code: 'only_for_evaluation',
  })
  for (const change of [`state = 'accepted'`, `state = 'merged'`, `purpose = 'production'`])
    await expect(sql(`UPDATE candidates SET ${change} WHERE id = '${id}'`)).rejects.toThrow(
      /evaluation_never|immutable/,
    )
  expect(await call('candidates.list', refs[1])).toEqual([])
})

test('a judge that gives no usable scores is told of, and only it is asked again', async () => {
  const { call, workId, provider, other, run } = await openComparison({ reason: '', first: [11, 1], second: [1] })
  const job = await run()
  expect(job.failedSteps).toMatchObject([{ failure: { code: 'bad_output' } }, {}])
  provider.script.judge = judgeBy(1)
  await call('jobs.resume', { jobId: job.id })
  await call('jobs.wait', { jobId: job.id })
  expect([provider.agents(), other.agents()].map((agents) => agents.join(' '))).toEqual([
    'judge judge judge judge writer writer',
    'judge judge writer writer',
  ])
  expect((await call('evaluations.list', { workId }))[0].overall.wins).toEqual([0, 4])
})

test('a trial plants contradictions from the bible in copies, and counts what is found and what is objected to', async () => {
  const { call, workId, provider, refs, dump } = await openSample({})
  const texts = await Promise.all(refs.slice(0, 3).map(async (ref) => (await call('chapters.text', ref)).plain))
  const innocent = texts[1].split('\n')[0].slice(0, 12)
  const remark = (quote) => ({ kind: 'character', quote, evidence: '', problem: '不对。', fix: null })
  // It sees only what is said of wounds, and always takes against the second chapter's opening.
  provider.script.continuity = (reply, { prompt }) => {
    const draft = prompt.split('<material title="待审稿">')[1]
    return reply.say({
      findings: [/顾禾长这么大[^。]*/.exec(draft)?.[0], draft.includes(innocent) && innocent]
        .filter(Boolean)
        .map(remark),
    })
  }
  const story = () =>
    dump().then(({ chapter_texts, candidates, findings, facts }) => [chapter_texts, candidates, findings, facts])
  const before = await story()
  const setting = { workId, route: { providerId: provider.id, model: 'scripted' }, chapters: 2 }
  expect(await call('trials.quote', setting)).toMatchObject({ cases: 2, calls: 8 })
  expect(await call('jobs.wait', await call('trials.start', setting))).toMatchObject({ state: 'done', failedSteps: [] })

  const [{ cases }] = await call('trials.list', { workId })
  expect(cases).toMatchObject([
    { position: 3, kind: 'body', fact: expect.stringContaining('右掌刀伤'), found: true, objections: [] },
    {
      position: 2,
      kind: 'possessions',
      planted: '顾禾从来没有过潮簿，连见也没见过。',
      found: false,
      objections: [innocent],
    },
  ])
  expect(await story()).toEqual(before)

  const empty = await call('works.create', { title: '空', language: 'zh' })
  await expect(call('trials.start', { ...setting, workId: empty.id })).rejects.toMatchObject({
    code: 'nothing_to_plant',
  })
})

test.each([
  ['rewrite', vivid, '选中的文字'],
  ['plan', '问阿苇婆 · 去塘下 · 铃响了', '几个方向'],
  ['read', '她问了铜铃。\n顾禾 · location · 塘下 · 顾禾低头喝汤 · [已结束]', '记错比漏记更糟'],
])('the task to %s is compared too, and changes nothing', async (task, text, toldToJudge) => {
  const { call, provider, other, dataset, comparison, workId, refs } = await openComparison()
  const facts = [{ entity: '顾禾', field: 'location', value: '塘下', quote: '顾禾低头喝汤', ended: true }]
  const script = {
    director: { directions: [{ title: '问阿苇婆', beats: ['去塘下'], hook: '铃响了' }] },
    extractor: { digest: '她问了铜铃。', facts },
  }
  for (const each of [provider, other]) Object.assign(each.script, script)
  const { id: datasetId } = await call('datasets.save', {
    ...dataset,
    name: task,
    task,
    chapterIds: [refs[2].chapterId],
  })
  const arms = comparison.arms.map(({ route }) => ({ route }))
  await call('jobs.wait', await call('evaluations.start', { ...comparison, datasetId, arms }))

  const [{ pairs, overall }] = await call('evaluations.list', { workId })
  const { texts, given } = await call('evaluations.pair', { workId, pairId: pairs[0].id })
  if (task === 'plan') expect(given).toBeNull()
  else expect((await call('chapters.text', refs[2])).plain).toContain(given.slice(0, 10))
  expect(texts.map((each) => each.split(/\n| · /).sort())).toContainEqual(text.split(/\n| · /).sort())
  expect([overall.scores[0].count, await call('proposals.inbox', { workId })]).toEqual([2, []])
  expect(other.requests.at(-1).prompt).toContain(toldToJudge)
  expect(other.requests[0].prompt.includes('顾禾拿铜铃去问阿苇婆')).toBe(task !== 'plan')
})
