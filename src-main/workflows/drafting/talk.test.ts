import { expect, test, vi } from 'vitest'
import { beatsFromReply, beatsIn } from '@shared/prose/beats'
import { openSample, openTestApp } from '@tests/support/app'

const wound = '刀口横过整个右掌，五根指头一根也弯不拢。'

test('a question brings its passage, and only quotes that are in the book are cited', async () => {
  const { call, ref, provider, type } = await openSample({
    writer: [
      `伤在右手：[[${wound.replace('，', ',')}]]本章却写[[他用右手握刀]]，另有[[书里没有的一句话]]。`,
      '那就改。',
    ],
  })
  await type(ref, '他用右手握刀。')
  const { citations } = await call('talk.ask', { ...ref, question: '谁的右掌有刀口，指头弯不拢？' })
  expect(provider.requests[0].prompt).toMatch(new RegExp(`"前文片段">[^<]*${wound}[^]*他用右手握刀。`))
  expect(citations).toEqual([
    { quote: wound, position: 2 },
    { quote: '他用右手握刀', position: 4 },
    { quote: '书里没有的一句话', position: null },
  ])

  await call('talk.ask', { ...ref, question: '怎么办？' })
  expect(provider.requests[1].body.messages.slice(2)).toMatchObject([
    { role: 'assistant' },
    { role: 'user', content: '怎么办？' },
  ])
  const exchangeIds = (await call('talk.list', ref)).map(({ id }) => id)
  await call('talk.setAside', { ...ref, exchangeIds, aside: true })
  await call('talk.ask', { ...ref, question: '重新说。' })
  expect(provider.requests[2].body.messages).toHaveLength(2)
})

test('a reply is not sent again once its chapter is moved to before what it knew', async () => {
  const { call, ref, provider } = await openSample({ writer: '第三章里铃响过。' })
  await call('talk.ask', { ...ref, question: '铃？' })
  await call('structure.move', { ...ref, position: 2 })
  await call('talk.ask', { ...ref, question: '再说。' })
  expect(provider.requests[1].prompt).not.toContain('铃响过')
  expect(await call('talk.list', ref)).toHaveLength(2)
})

test('a reply that a crash cut keeps its words', async () => {
  const { app, call, ref, sql, databaseUrl } = await openSample({ writer: (reply) => reply.text('说到一半') })
  const asking = call('talk.ask', { ...ref, question: '如何？' }).catch(() => undefined)
  await vi.waitFor(async () => expect(await call('talk.list', ref)).toMatchObject([{ reply: '说到一半' }]), 5000)
  await app.close()
  await asking
  await sql('UPDATE exchanges SET streaming = true, failure = NULL')
  expect(await (await openTestApp({ databaseUrl })).call('talk.list', ref)).toMatchObject([
    { reply: '说到一半', streaming: false, failure: { code: 'interrupted' } },
  ])
})

test.each([
  ['1. 上塘\n2、听铃\n（3）天亮', ['上塘', '听铃', '天亮']],
  ['上塘 → 听铃；再听 -> 天亮', ['上塘', '听铃；再听', '天亮']],
  ['Nell rows out. Ferris lies.', ['Nell rows out.', 'Ferris lies.']],
  ['3.5 miles in the rain', ['3.5 miles in the rain']],
  ['', []],
])('the beats in %j', (text, beats) => expect(beatsIn(text)).toEqual(beats))

test("a reply's list becomes the beats, without the talk around it", () => {
  expect(beatsFromReply('可以这样：\n1. 上塘\n2. 听铃\n你看呢？')).toBe('上塘\n听铃')
  expect(beatsFromReply('让她上塘。')).toBe('让她上塘。')
})

test('a quote from a card or a digest is told apart from one that is nowhere, unless its chapter comes later', async () => {
  const { call, ref, refs } = await openSample({
    writer: '[[身体：右掌刀伤，不能握物]][[她在塘边等了一夜。]][[身体：左脚扭伤]]',
  })
  await call('digests.set', { ...refs[2], text: '潮退之后，她在塘边等了一夜，没有人来。' })
  const notedAt = async (chapter) =>
    (await call('talk.ask', { ...chapter, question: '她怎么样？' })).citations.map(({ noted }) => noted)
  expect(await notedAt(ref)).toEqual([true, true, undefined])
  expect(await notedAt(refs[2])).toEqual([true, undefined, undefined])
})
