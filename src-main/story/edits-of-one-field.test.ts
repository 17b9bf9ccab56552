import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

test('a window is corrected as of a chapter, and a later postponement stays', async () => {
  const { call, workId, refs } = await openSample()
  const { id: threadId } = await call('threads.plant', { ...refs[0], title: '空船', payoff: '一\n二', due: [2, 2] })
  await call('threads.step', { ...refs[2], threadId, kind: 'postponed', by: 5 })
  const threadAt = async ({ chapterId }) =>
    (await call('threads.board', { workId, asOf: chapterId })).find(({ id }) => id === threadId)
  const postponed = await threadAt(refs[2])
  await call('threads.update', { workId, threadId, title: '满船' })
  expect(await threadAt(refs[2])).toEqual({ ...postponed, title: '满船' })
  await call('threads.update', { workId, threadId, asOf: refs[0].chapterId, due: [2, 3] })
  expect((await threadAt(refs[0])).due.to.position).toBe(3)
  await call('threads.update', { workId, threadId, asOf: refs[0].chapterId, due: null })
  expect((await threadAt(refs[0])).due).toBeNull()
  expect(await threadAt(refs[2])).toEqual({ ...postponed, title: '满船' })
})

test('an edited event keeps its turn and those who took part, and an edited note its date', async () => {
  const { call, workId, refs } = await openSample()
  const since = refs[2].chapterId
  const [{ id: entityId }] = await call('bible.entries', { workId })
  for (const title of ['先', '后'])
    await call('events.save', { workId, title, entityIds: [entityId], values: {}, since })
  const last = async () => (await call('events.list', { workId, last: 2 })).events
  await call('events.save', { workId, eventId: (await last())[0].id, title: '更先', values: {}, since })
  expect(await last()).toMatchObject([{ title: '更先', entities: [{ id: entityId }] }, { title: '后' }])

  await call('notes.save', { workId, decided: false, title: '旧', text: '' })
  const [{ id: noteId, createdAt }] = await call('notes.list', { workId })
  await call('notes.save', { workId, noteId, decided: false, title: '新', text: '' })
  expect((await call('notes.list', { workId }))[0]).toMatchObject({ title: '新', createdAt })
})

test('a corrected fact keeps its quote, and can be moved to another chapter', async () => {
  const { call, workId, refs } = await openSample()
  const subject = (await call('bible.entries', { workId })).find(({ name }) => name === '顾禾').id
  const wound = async () =>
    (await call('bible.state', { workId, subject })).fields.find(({ field }) => field === 'body').values[0]
  const old = await wound()
  await call('facts.change', { workId, factId: old.factId, value: '左掌刀伤' })
  expect(await wound()).toMatchObject({ text: '左掌刀伤', quote: old.quote, position: old.position })
  await call('facts.change', { workId, factId: (await wound()).factId, value: '左掌刀伤', since: refs[2].chapterId })
  expect(await wound()).toMatchObject({ text: '左掌刀伤', quote: null, position: 3 })
})
