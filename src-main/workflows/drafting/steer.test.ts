import { expect, test, vi } from 'vitest'
import { openSample } from '@tests/support/app'

const three = '第一段写顾禾。\n第二段写裴照。\n第三段写潮簿。'
const texts = async ({ call, ref }) =>
  (await call('candidates.list', ref)).flatMap(({ undecided, text }) => (undecided ? text : []))
const material = (prompt, title) => prompt.split(`<material title="${title}">\n`)[1]?.split('\n</material>')[0]

test('a redraft sees the draft that the note is about, and one that keeps a start pays only for the rest', async () => {
  const fubi = await openSample({ writer: [three, '另一稿。', '第二段写裴照。\n新的结尾。'] })
  const { call, ref, provider } = fubi
  const { id: candidateId } = await call('drafts.write', ref)
  await call('drafts.write', { ...ref, note: '别写潮簿', from: { candidateId } })
  expect(material(provider.requests[1].prompt, '作者不满意的上一稿')).toBe(three)

  await call('drafts.write', { ...ref, note: '结尾换掉', from: { candidateId, keep: 2 } })
  const { prompt } = provider.requests[2]
  expect(material(prompt, '本章已定的部分')).toBe('第一段写顾禾。\n第二段写裴照。')
  expect(material(prompt, '作者不满意的上一稿')).toBe('第三段写潮簿。')
  expect(material(prompt, '作者批注')).toBe('- 别写潮簿\n- 结尾换掉')
  expect((await texts(fubi)).map((text) => text.replace(/\n+/g, '|'))).toEqual([
    three.replaceAll('\n', '|'),
    '另一稿。',
    '第一段写顾禾。|第二段写裴照。|新的结尾。',
  ])
  await expect(call('drafts.write', { ...ref, from: { candidateId, keep: 4 } })).rejects.toThrow('only 3 paragraphs')
})

test('three takes are asked for differently, after one shared prefix', async () => {
  const fubi = await openSample({ writer: ['甲。', '乙。', '丙。'] })
  await fubi.call('drafts.write', { ...fubi.ref, takes: 3 })
  expect((await texts(fubi)).sort()).toEqual(['丙。', '乙。', '甲。'])
  const [first, ...others] = fubi.provider.requests.map(({ prompt }) => prompt)
  expect(new Set(others).size).toBe(2)
  for (const prompt of others) expect(prompt.startsWith(`${first}\n`)).toBe(true)
})

test('beat by beat: each call writes one beat after those before, and the last can be written again', async () => {
  const fubi = await openSample({ writer: ['她上了塘。', '铃响了。', '铃没有响。', '天亮了。'] })
  const { call, ref, provider } = fubi
  await call('plans.setBeats', { ...ref, beats: '上塘 → 听铃 → 天亮' })
  await call('briefs.set', { ...ref, length: 900 })
  const next = (draft, more) => call('drafts.writeBeat', { ...ref, candidateId: draft?.id, ...more })
  const second = await next(await next())
  const last = await next(await next(second, { again: true, note: '不要响' }))
  expect(last).toMatchObject({ state: 'draft', beat: { done: 3, of: 3 }, text: '她上了塘。\n铃没有响。\n天亮了。' })
  expect(await texts(fubi)).toEqual(['她上了塘。\n铃响了。', last.text])

  const prompts = provider.requests.map(({ prompt }) => prompt)
  expect(prompts.map((prompt) => material(prompt, '这次要写的一拍'))).toEqual(['上塘', '听铃', '听铃', '天亮'])
  expect(prompts.map((prompt) => prompt.includes('不要写章末钩子'))).toEqual([true, true, true, false])
  expect(prompts[0]).toContain('约 300 字')
  expect(material(prompts[2], '作者不满意的上一稿')).toBe('铃响了。')
  await expect(next(last)).rejects.toMatchObject({ code: 'no_beats' })
})

test('a short draft is expanded between its paragraphs, by what it lacks', async () => {
  const { call, ref, provider } = await openSample({ writer: [three, `[2]\n${'潮'.repeat(90)}`] })
  await call('briefs.set', { ...ref, length: 100 })
  const short = await call('drafts.write', ref)
  const long = await call('drafts.expand', { ...ref, candidateId: short.id })
  expect(provider.requests[1].prompt).toContain('短了约 79 字')
  expect(long).toMatchObject({ state: 'draft', text: three.replace('第三段', `${'潮'.repeat(90)}\n第三段`) })
  await expect(call('drafts.expand', { ...ref, candidateId: long.id })).rejects.toMatchObject({ code: 'long_enough' })
})

test('a model that starts a cut draft again is stopped, and the draft can still be continued', async () => {
  const start = '潮水退到第三级石阶的时候，顾禾听见了铃声。她把灯笼压低，'
  const cut = (reply) => reply.text(start).then(() => reply.finish('length'))
  const endless = (reply) => reply.text('潮水退到第三级石阶的时候，顾禾忽然听到一阵铃响。')
  const { call, ref } = await openSample({ writer: [cut, endless, '她把灯笼压低，往东走。'] })
  const target = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  expect(await call('drafts.continue', target)).toMatchObject({ text: start, failure: { code: 'repeated' } })
  expect(await call('drafts.continue', target)).toMatchObject({ text: `${start}往东走。`, state: 'draft' })
})

test("a brief falls back on the work's, adds to its secrets, and keeps a named thread's payoff back", async () => {
  const { call, ref, refs, workId } = await openSample()
  const promptOf = async (at) => (await call('context.preview', at)).prompt
  await call('plans.setBeats', { ...ref, beats: '说起八月十八的圈' })
  expect(await promptOf(ref)).toContain('作者打算这样回收')
  await call('briefs.set', { workId, viewpoint: '顾禾', tense: '顺叙', withhold: '父亲还活着', length: 2500 })
  await call('briefs.set', {
    ...ref,
    viewpoint: '裴照',
    hook: '铃断了',
    stopAt: '进门之前',
    withhold: '八月十八的圈',
  })
  const prompt = await promptOf(ref)
  expect(material(prompt, '本章要求').split('\n')).toEqual([
    '- 视角：裴照',
    '- 时态与叙述：顺叙',
    '- 章末钩子：铃断了',
    '- 还不能揭开：父亲还活着；八月十八的圈',
    '- 写到此处为止：进门之前',
  ])
  expect(prompt).toContain('约 2500 字')
  expect(prompt).not.toContain('作者打算这样回收')
  expect(await promptOf(refs[2])).toContain('- 视角：顾禾')
})

test('a chapter with no beats gets three directions, which stay until one is followed', async () => {
  const directions = [1, 2, 3, 4].map((n) => ({ title: `题${n}`, beats: [`起${n}`, ' ', `落${n}`], hook: `钩${n}` }))
  const { call, workId } = await openSample({ director: { directions } })
  const ref = { workId, chapterId: (await call('chapters.create', { workId })).id }
  await call('briefs.suggest', ref)
  expect((await call('briefs.get', ref)).directions.map(({ title }) => title)).toEqual(['题1', '题2', '题3'])
  expect((await call('plans.get', ref)).beats).toBe('')
  await call('briefs.follow', { ...ref, direction: 1 })
  expect((await call('context.preview', ref)).prompt).toMatch(/起2\n落2[^]*章末钩子：钩2[^]*第五章　题2/)
})

test('a series is priced, builds on drafts, resumes without paying twice, flags what a change shakes, and accepts nothing', async () => {
  const cut = (reply) => reply.text('第五章的前半，').then(() => reply.finish('length'))
  const { call, ref, workId, provider, type, sql } = await openSample({
    writer: ['第四章的稿子。', cut, '和后半。', '第六章的稿子。', '第五章重写。'],
  })
  const span = { ...ref, count: 3 }
  const { quote, chapters } = await call('series.quote', span)
  expect(chapters.map(({ hasBeats }) => hasBeats)).toEqual([true, false, false])
  expect(quote.calls).toBe(3)
  expect(provider.requests).toEqual([])

  const job = await call('series.start', span)
  expect(await call('jobs.wait', job)).toMatchObject({ state: 'failed', done: 1, failure: { code: 'length' } })
  await call('jobs.resume', job)
  expect(await call('jobs.wait', job)).toMatchObject({ state: 'done', done: 3 })
  expect(provider.agents()).toEqual(Array(4).fill('writer'))
  const { prompt } = provider.requests[3]
  expect(material(prompt, '上一章')).toBe('第五章\n第五章的前半，和后半。')
  expect(material(prompt, '前情')).toContain('第四章的稿子。')
  expect((await call('chapters.list', { workId })).slice(3).map(({ status }) => status)).toEqual(
    Array(3).fill('planned'),
  )
  expect(await sql('SELECT * FROM decisions')).toEqual([])

  const [fourth, fifth, sixth] = await call('candidates.list', { workId })
  const shaken = async () => (await call('drafts.shaken', { workId })).map(({ candidateId }) => candidateId).sort()
  await call('drafts.take', { ...ref, candidateId: fourth.id })
  expect(await shaken()).toEqual([])
  await type(ref, '第四章改过了。')
  expect(await shaken()).toEqual([fifth.id])
  await call('drafts.write', { workId, chapterId: fifth.chapterId })
  expect(await shaken()).toEqual([fifth.id, sixth.id])
  const toRedo = async () => (await call('series.quote', span)).chapters.map(({ heading }) => heading)
  expect(await toRedo()).toEqual(['第六章'])
  await call('drafts.steady', { workId, chapterId: sixth.chapterId })
  expect(await toRedo()).toEqual([])
  expect(await shaken()).toEqual([fifth.id])
})

test('outside a series a draft is not there for the next chapter, and stopping a series stops its stream', async () => {
  const { call, ref, workId, provider } = await openSample({
    writer: ['没人采用的稿子。', (reply) => reply.text('写到')],
  })
  await call('drafts.write', ref)
  const next = { workId, chapterId: (await call('chapters.create', { workId })).id }
  expect((await call('context.preview', next)).prompt).not.toContain('没人采用')

  const job = await call('series.start', { ...next, count: 2 })
  await vi.waitFor(async () => expect(await call('candidates.list', next)).toMatchObject([{ text: '写到' }]), 5000)
  await call('jobs.cancel', job)
  expect(await call('candidates.list', next)).toMatchObject([{ state: 'incomplete', text: '写到' }])
  expect(provider.requests).toHaveLength(2)
})
