import { expect, test } from 'vitest'
import { openSample, openTestApp } from '@tests/support/app'

const reasons = ({ items }, kind) =>
  items.filter((item) => item.kind === kind).map(({ label, reason }) => `${label} ${reason}`)

test('the writer is sent exactly the preview: the plan, the cast, due threads, digests and the previous chapter', async () => {
  const { call, ref, refs, provider } = await openSample({})
  const preview = await call('context.preview', ref)
  expect(reasons(preview, 'entity').slice(0, 3)).toEqual(['顾禾 named', '裴照 named', '潮簿 named'])
  expect(reasons(preview, 'thread')).toEqual([
    'F-002 潮簿缺的那一页 named',
    'F-001 八月十八的圈 live',
    'F-004 刮掉的两个字 live',
  ])
  expect(reasons(preview, 'digest')).toHaveLength(3)
  expect(preview.prompt).toContain((await call('chapters.text', refs[2])).plain)
  expect(preview.prompt).toContain('死者不会复生')
  await call('drafts.write', ref)
  expect(provider.requests[0].prompt).toBe(preview.prompt)
})

test("a prompt that is cut down to a model's window is previewed as it is sent", async () => {
  const { call, ref, provider } = await openSample({})
  const whole = await call('context.preview', ref)
  const window = whole.tokens + 1500
  await call('providers.setModel', { providerId: provider.id, model: 'scripted', price: null, window })
  const preview = await call('context.preview', ref)
  expect([whole.refitted, preview.refitted]).toEqual([false, true])
  await call('drafts.write', ref)
  expect(provider.requests[0].prompt).toBe(preview.prompt)
})

test('after an extra the story goes on from its own last chapter, and another extra from that extra', async () => {
  const { call, ref, refs } = await openSample()
  const [story, extra] = await Promise.all([1, 2].map(async (at) => (await call('chapters.text', refs[at])).plain))
  const sent = async () => {
    const { prompt } = await call('context.preview', ref)
    return [story, extra].map((text) => prompt.includes(text))
  }
  await call('structure.setKind', { ...refs[2], kind: 'extra' })
  expect(await sent()).toEqual([true, false])
  await call('structure.setKind', { ...ref, kind: 'extra' })
  expect(await sent()).toEqual([false, true])
})

test('the beats bring an earlier passage that names nobody, and never one from their own chapter on', async () => {
  const { call, refs } = await openSample()
  const recalled = async (ref) =>
    (await call('context.preview', { ...ref, beats: '量潮的竹尺横在桌上；湿痕停在一丈一尺三寸' })).items
      .filter(({ kind }) => kind === 'recalled')
      .map(({ text }) => text)
      .join()
  expect(await recalled(refs[2])).toContain('那根量了三十年潮的竹尺横在桌上')
  expect(await recalled(refs[2])).not.toContain('湿痕停在一丈一尺三寸')
  expect(await recalled(refs[0])).toBe('')
})

test('an earlier chapter is told nothing that it or a later one reveals', async () => {
  const { call, refs } = await openSample()
  const { prompt } = await call('context.preview', { ...refs[1], beats: '阿苇婆和裴照' })
  expect(prompt).toContain('下落不明')
  for (const secret of ['右掌', '塘差（', '海塘衙门', '姜汤', '铜铃', '似乎知道']) expect(prompt).not.toContain(secret)
})

test('a fact whose quote is edited away is not sent, and comes back with the quote', async () => {
  const { call, ref, refs, type } = await openSample()
  const { plain } = await call('chapters.text', refs[1])
  const sent = async () => (await call('context.preview', ref)).prompt.includes('右掌刀伤')
  await type(refs[1], plain.replace('刀口横过整个右掌，五根指头一根也弯不拢。', '所幸只划破了袖子。'))
  expect(await sent()).toBe(false)
  await type(refs[1], plain)
  expect(await sent()).toBe(true)
})

test('what misses the budget or the limit is listed with the reason, and the previous chapter stays whole', async () => {
  const { call, ref, refs, workId, type } = await openSample()
  const limited = await call('context.preview', { ...ref, maxEntities: 1 })
  expect(reasons(limited, 'entity')).toEqual(['顾禾 named'])
  expect(limited.omitted).toContainEqual(expect.objectContaining({ label: '裴照', reason: 'over_limit' }))

  await call('works.update', { workId, contextBudget: 2000 })
  await type(refs[2], '潮'.repeat(2500))
  const tight = await call('context.preview', ref)
  expect(tight.prompt).toContain('潮'.repeat(2500))
  expect(tight.omitted).toContainEqual(expect.objectContaining({ label: '顾禾', reason: 'over_budget' }))
})

test('an English work has an English prompt, also for the chapter after its last', async () => {
  const { call } = await openTestApp()
  const { id: workId } = await call('works.createSample', { language: 'en' })
  const { prompt } = await call('context.preview', { workId, beats: 'Ferris rows' })
  expect(prompt).toContain('Write the text of "Chapter 5"')
  expect(prompt).toContain('Tom Ferris (character; also called: Ferris)')
  expect(prompt).not.toMatch(/\p{Script=Han}/u)
})
