import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

test('a thread is open, partial, overdue or closed as of each chapter, and its window is pinned', async () => {
  const { call, ref, refs, workId, type, sql } = await openSample()
  await type(ref, '顾禾看见坟头压着一枚棋子。')
  await expect(call('threads.plant', { ...ref, title: '棋子', quote: '没有这句' })).rejects.toMatchObject({
    code: 'quote_missing',
  })
  const { id: threadId, code } = await call('threads.plant', {
    ...ref,
    title: '棋子',
    quote: '顾禾看见',
    due: [5, 6],
  })
  const later = []
  for (let count = 0; count < 4; count++)
    later.push({ workId, chapterId: (await call('chapters.create', { workId })).id })
  await call('threads.step', { ...later[0], threadId, kind: 'touched' })
  await call('threads.step', { ...later[3], threadId, kind: 'closed' })
  await expect(call('threads.step', { ...refs[0], threadId, kind: 'closed' })).rejects.toMatchObject({
    code: 'not_found',
  })

  const after = async ({ chapterId }) =>
    (await call('threads.board', { workId, asOf: chapterId })).find((each) => each.code === code)
  const threads = await Promise.all([refs[2], ref, ...later].map(after))
  expect(threads.map((thread) => thread?.status)).toEqual([
    undefined,
    'open',
    'partial',
    'partial',
    'overdue',
    'closed',
  ])
  expect(threads[1]).toMatchObject({
    code: 'F-005',
    due: { from: { number: 5 }, to: { number: 6 } },
    entityIds: [expect.any(String)],
  })
  expect(
    await sql(
      "SELECT due_to_chapter_id AS id, due_to_offset AS ahead FROM thread_steps WHERE step = 'scheduled' AND thread_id = $1",
      [threadId],
    ),
  ).toEqual([{ id: later[1].chapterId, ahead: 0 }])
})
