import { expect, test } from 'vitest'
import { openSample, openTestApp } from '@tests/support/app'

const samplesIn = ({ items }) => items.filter(({ kind }) => kind === 'voice').map(({ text }) => text)

test("voice samples are the author's own words, however many generated chapters have come since", async () => {
  const { call, type, addProvider } = await openTestApp()
  const { id: workId } = await call('works.create', { title: '书', language: 'zh' })
  await addProvider({ writer: '模型写的一句话，长得足够当作样本。'.repeat(5) })
  const own = '我亲手写的一句话，也长得足够当作样本。'.repeat(3)
  await type({ workId, chapterId: (await call('chapters.list', { workId }))[0].id }, own)
  for (let count = 0; count < 8; count++) {
    const ref = { workId, chapterId: (await call('chapters.create', { workId })).id }
    await call('drafts.take', { ...ref, candidateId: (await call('drafts.write', ref)).id })
  }
  expect(samplesIn(await call('context.preview', { workId }))).toEqual([own])
})

test('rules are suggested from rewrites by hand, need two examples, and hold only once kept and after their chapter', async () => {
  const draft = [
    '开头。',
    '“走。”他冷冷地说。',
    '中间。',
    '“不。”她坚定地说。',
    '再一段。',
    '这一夜注定难眠。',
    '结尾。',
  ]
  const rules = [
    { rule: '对白后面不跟副词', shownBy: [1, 2] },
    { rule: '只有一例的规矩', shownBy: [3, 9] },
  ]
  const { call, ref, workId, provider } = await openSample({ writer: draft.join('\n'), voice: { rules } })
  await call('drafts.take', { ...ref, candidateId: (await call('drafts.write', ref)).id })
  await expect(call('voice.learn', { workId })).rejects.toMatchObject({ code: 'no_rewrites' })
  const edited = draft.with(1, '“走。”他说。').with(3, '“不。”').toSpliced(5, 1)
  await call('chapters.setText', { ...ref, text: edited.join('\n') })
  expect(await call('voice.get', { workId })).toEqual({ unread: 3, lessons: [] })

  expect(await call('voice.learn', { workId })).toBe(1)
  expect(provider.requests[1].prompt).toContain('#3\n模型原稿：这一夜注定难眠。\n作者改成：（整段删去）')
  const { unread, lessons } = await call('voice.get', { workId })
  expect([unread, lessons[0].examples[0]]).toEqual([0, { draft: draft[1], own: edited[1] }])
  const sent = async (at) => (await call('context.preview', at)).prompt.includes('不跟副词')
  expect(await sent({ workId })).toBe(false)
  await call('suggestions.confirm', { workId, ids: [lessons[0].id] })
  expect([await sent(ref), await sent({ workId })]).toEqual([false, true])
  expect((await call('voice.get', { workId })).lessons).toEqual([])
})
