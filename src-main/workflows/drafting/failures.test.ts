import { readFile } from 'node:fs/promises'
import { describe, expect, test } from 'vitest'
import { protocols } from '@shared/presets'
import { openSample, openTestApp, temporaryFolder } from '@tests/support/app'
import { openCli } from '@tests/support/cli'

const three = '第一段写顾禾。\n第二段写裴照。\n第三段写潮簿。'
const cutAfter =
  (text, reason = 'length') =>
  (reply) =>
    reply.text(text).then(() => reply.finish(reason))
const refusal = (reply) => reply.error(400, { message: 'Content Exists Risk' })
const material = (prompt, title) => prompt.split(`<material title="${title}">\n`)[1]?.split('\n</material>')[0]
const undecided = async ({ call, ref }) =>
  (await call('candidates.list', ref)).flatMap(({ undecided, text }) => (undecided ? text : []))
const routeTo = ({ id }) => ({ providerId: id, model: 'scripted' })

describe('a cut draft', () => {
  test.each(protocols)('is continued by %s to the text that was meant', async (protocol) => {
    const { call, ref, addProvider } = await openSample()
    const provider = await addProvider({}, { protocol })
    for (const [before, reply, whole = before + reply] of [
      ['Ships lay in the harb', 'our.'],
      ['It cost 1,', '200 crowns.'],
      ['She looked at Tob', 'Tobin and left.', 'She looked at Tobin and left.'],
      ['It rained.', '\n\nShe left.'],
      ['灯灭了。', '\n天亮了。'],
      ['She opened the', '<think>A door.</think>\n\n door.', 'She opened the door.'],
    ]) {
      provider.script.writer = [cutAfter(before), reply]
      const { id: candidateId } = await call('drafts.write', ref)
      expect.soft(await call('drafts.continue', { ...ref, candidateId })).toMatchObject({ state: 'draft', text: whole })
      expect.soft(material(provider.requests.at(-1).prompt, '最后几个字')).toBe(before)
    }
  })

  test('goes on with the model now in the settings, or with one named for it, though the first is gone', async () => {
    const { call, ref, provider, addProvider } = await openSample({ writer: cutAfter('她拔出', 'content_filter') })
    const second = await addProvider({ writer: cutAfter('了刀，') }, { name: 'Second' })
    const third = await addProvider({ writer: '又收回去。' }, { name: 'Third' })
    const target = { ...ref, candidateId: (await call('drafts.write', ref)).id }
    await call('providers.setChain', { tier: 'writer', chain: [routeTo(second), routeTo(provider)] })
    expect((await call('drafts.continue', target)).text).toBe('她拔出了刀，')
    for (const { id } of [provider, second]) await call('providers.remove', { providerId: id })
    await expect(call('drafts.continue', { ...target, route: routeTo(second) })).rejects.toThrow('No such provider')
    expect(await call('drafts.continue', { ...target, route: { ...routeTo(third), model: 'big' } })).toMatchObject({
      ...{ state: 'draft', text: '她拔出了刀，又收回去。', model: 'big' },
    })
    await call('drafts.take', target)
    expect((await call('origins.report', ref)).chapters[0].models).toEqual(['scripted', 'big'])
  })

  test('that a fallback began stays with it while the settings stand', async () => {
    const { call, ref, provider, addProvider } = await openSample({ writer: (reply) => reply.error(401, {}) })
    await addProvider({ writer: [cutAfter('她拔出'), '了刀。'] }, { name: 'Spare', fallback: true })
    const { id: candidateId } = await call('drafts.write', ref)
    expect((await call('drafts.continue', { ...ref, candidateId })).text).toBe('她拔出了刀。')
    expect(provider.requests).toHaveLength(1)
  })

  test('that ends in a loop goes on from before the loop, in a new draft', async () => {
    const sound = '铃响了。她把灯笼压低，往东走。'
    const fubi = await openSample({ writer: [sound + '她把灯笼压低，往东走。'.repeat(150), '天亮了。'] })
    const looped = await fubi.call('drafts.write', fubi.ref)
    await fubi.call('drafts.continue', { ...fubi.ref, candidateId: looped.id })
    expect(await undecided(fubi)).toEqual([looped.text, `${sound}天亮了。`])
  })
})

describe('a later failure drops nothing', () => {
  test('beat by beat: the beats before come back when the failed one is discarded', async () => {
    const fubi = await openSample({ writer: ['她上了塘。', refusal, cutAfter('铃响'), '铃没有响。'] })
    const { call, ref } = fubi
    await call('plans.setBeats', { ...ref, beats: '上塘 → 听铃 → 天亮' })
    const first = { ...ref, candidateId: (await call('drafts.writeBeat', ref)).id }
    for (const text of ['她上了塘。\n', '她上了塘。\n铃响']) {
      const failed = await call('drafts.writeBeat', first)
      expect(failed).toMatchObject({ state: 'incomplete', text })
      await call('drafts.discard', { ...ref, candidateId: failed.id })
      expect(await undecided(fubi)).toEqual(['她上了塘。'])
    }
    expect(await call('drafts.writeBeat', first)).toMatchObject({ text: '她上了塘。\n铃没有响。', beat: { done: 2 } })
  })

  test('a beat with no words cannot be kept as written', async () => {
    const { call, ref } = await openSample({ writer: ['她上了塘。', refusal] })
    await call('plans.setBeats', { ...ref, beats: '上塘 → 听铃' })
    const failed = await call('drafts.writeBeat', { ...ref, candidateId: (await call('drafts.writeBeat', ref)).id })
    await expect(call('drafts.keep', { ...ref, candidateId: failed.id })).rejects.toThrow('no text')
  })

  test('a retry asks what was asked: the kept paragraphs, the draft that the note is about, the expansion', async () => {
    const fubi = await openSample({ writer: three })
    const { call, ref, provider } = fubi
    const { id: candidateId } = await call('drafts.write', ref)
    for (const [method, input, reply, text] of [
      ['drafts.write', { from: { candidateId, keep: 2 } }, '新的结尾。', three.replace('第三段写潮簿。', '新的结尾。')],
      ['drafts.write', { from: { candidateId }, note: '别写潮簿' }, '另一稿。', '另一稿。'],
      ['drafts.expand', { candidateId }, '[1]\n风大了。', three.replace('\n', '\n风大了。\n')],
    ]) {
      provider.script.writer = [refusal, reply]
      const failed = await call(method, { ...ref, ...input })
      expect(await call('drafts.retry', { ...ref, candidateId: failed.id })).toMatchObject({ state: 'draft', text })
      expect(provider.requests.at(-1).prompt).toBe(provider.requests.at(-2).prompt)
    }
    expect(await undecided(fubi)).toHaveLength(4)
  })

  test('an expansion that a crash cut still has every paragraph of the short draft', async () => {
    const { app, call, ref, sql, databaseUrl } = await openSample({ writer: three })
    const { id } = await call('drafts.write', ref)
    await app.close()
    await sql(
      `INSERT INTO candidates (id, work_id, chapter_id, source, state, text, base_hash, steering)
       SELECT id || 'x', work_id, chapter_id, source, 'streaming', $1, base_hash, $2 FROM candidates WHERE id = $3`,
      ['第一段写顾禾。\n风大了。', { expands: true, expandsId: id }, id],
    )
    const { call: again } = await openTestApp({ databaseUrl })
    expect(await undecided({ call: again, ref })).toEqual([three, three.replace('\n', '\n风大了。\n')])
  })

  test('half a rewrite cannot replace its passage, and can be continued', async () => {
    const { call, ref, type } = await openSample({ writer: [cutAfter('She slipped into the harb'), 'our at dusk.'] })
    await type(ref, 'She went to the port. It was evening.')
    const [cut] = await call('help.ask', { ...ref, action: 'rewrite', passage: { quote: 'She went to the port.' } })
    const target = { ...ref, candidateId: cut.id }
    expect(cut).toMatchObject({ state: 'incomplete', changes: [] })
    await expect(call('help.take', target)).rejects.toMatchObject({ code: 'draft_incomplete' })
    await call('help.continue', target)
    await call('help.take', target)
    expect((await call('chapters.text', ref)).plain).toMatch(
      /^She slipped into the harbour at dusk\.+ It was evening\.$/,
    )
  })

  test.each([
    ['She looked at Tob', 'She looked at Tobin.', 'She looked at Tobin.'],
    ['She opened the', 'She opened the door.', 'She opened the door.'],
    ['She opened the', 'door.', 'She opened the door.'],
  ])('at the caret, %j and then %j make %j', async (typed, writer, whole) => {
    const { call, ref, type } = await openSample({ writer })
    await type(ref, typed)
    const [{ id }] = await call('help.ask', { ...ref, action: 'continue', passage: { quote: typed } })
    await call('help.take', { ...ref, candidateId: id })
    expect((await call('chapters.text', ref)).plain).toBe(whole)
  })
})

test('a continuation at the caret that format 1 stored without its space is taken with it', async () => {
  const { call, ref, type, sql } = await openSample({ writer: 'She opened thedoor.' })
  await type(ref, 'She opened the')
  const [{ id, text }] = await call('help.ask', { ...ref, action: 'continue', passage: { quote: 'She opened the' } })
  expect(text).toBe('door.')
  await sql(await readFile('migrations/0015_seams.sql', 'utf8'))
  await call('help.take', { ...ref, candidateId: id })
  expect((await call('chapters.text', ref)).plain).toBe('She opened the door.')
})

test('a draft replaces text that has changed once the author says so, but not a change after that', async () => {
  const { call, ref, type } = await openSample({ writer: '模型写的。' })
  await type(ref, '我写的。')
  const target = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  await type(ref, '我写的，')
  await call('drafts.rebind', target)
  await type(ref, '我又写的。')
  await expect(call('drafts.take', target)).rejects.toMatchObject({ code: 'target_changed' })
  await call('drafts.rebind', target)
  await call('review.accept', { ...target, commandId: 'c' })
  expect((await call('chapters.text', ref)).plain).toBe('模型写的。')
})

describe('a stopped series', () => {
  async function stopped(second) {
    const fubi = await openSample({ writer: ['第四章的稿子。', second] })
    const job = await fubi.call('series.start', { ...fubi.ref, count: 3 })
    expect((await fubi.call('jobs.wait', job)).state).toBe('failed')
    const { workId } = fubi
    const texts = async (call = fubi.call) => (await call('candidates.list', { workId })).map(({ text }) => text)
    return { ...fubi, job, texts }
  }

  test('does not pay again for chapters that were drafted another way meanwhile', async () => {
    const { call, workId, provider, job } = await stopped(cutAfter('第五章的'))
    provider.script.writer = ['另写的第五章。', '另写的第六章。']
    for (const { id: chapterId } of (await call('chapters.list', { workId })).slice(4))
      await call('drafts.write', { workId, chapterId })
    await call('jobs.resume', job)
    expect([(await call('jobs.wait', job)).state, provider.requests.length]).toEqual(['done', 4])
  })

  test.each(['in the settings', 'named for it'])('is resumed with the model %s', async (how) => {
    const { call, provider, addProvider, job, texts, ref } = await stopped(cutAfter('第五章的', 'content_filter'))
    const other = await addProvider({ writer: ['后半。', '第六章。'] }, { name: 'Other' })
    if (how === 'in the settings') await call('providers.setChain', { tier: 'writer', chain: [routeTo(other)] })
    await call('jobs.resume', how === 'in the settings' ? job : { ...job, route: routeTo(other) })
    expect((await call('jobs.wait', job)).state).toBe('done')
    expect(await texts()).toEqual(['第四章的稿子。', '第五章的后半。', '第六章。'])
    await call('drafts.write', ref)
    expect(provider.requests).toHaveLength(how === 'in the settings' ? 2 : 3)
  })

  test('is continued and resumed with another model from the command line', async () => {
    const { app, databaseUrl, workId, addProvider } = await stopped(cutAfter('第五章的', 'content_filter'))
    const other = await addProvider({ writer: ['后半。', '第六章。'] }, { name: 'Other' })
    await app.close()
    const fubi = await openCli({ databaseUrl, folder: await temporaryFolder() })
    expect((await fubi('continue', workId, 5, '--model', 'big')).stderr).toContain('--provider: Local, Other')
    const { json } = await fubi('continue', workId, 5, '--provider', 'Other', '--model', 'big', '--json')
    expect(json).toMatchObject({ state: 'passed', text: '第五章的后半。', model: 'big' })
    expect((await fubi('resume', workId, '--provider', 'Other', '--json')).json.job).toMatchObject({ state: 'done' })
    expect(other.requests.map(({ body }) => body.model)).toEqual(['big', 'scripted'])
    expect((await fubi('resume', workId)).code).toBe(1)
  })
})

test('a job that reads the book is resumed with another model, while other work keeps to the settings', async () => {
  const { call, ref, workId, provider, addProvider } = await openSample({ pace: (reply) => reply.error(402, {}) })
  const job = await call('scan.start', { workId, reviews: ['pace'] })
  expect((await call('jobs.wait', job)).state).toBe('failed')
  const other = await addProvider({}, { name: 'Other' })
  provider.requests.length = 0
  await Promise.all([call('jobs.resume', { ...job, route: routeTo(other) }), call('drafts.write', ref)])
  expect((await call('jobs.wait', job)).state).toBe('done')
  expect([provider.agents(), other.agents()]).toEqual([['writer'], ['pace', 'pace', 'pace']])
})
