import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { save, stopClock } from '@tests/support/typist'

const dayMs = 24 * 3_600_000

async function openDesk(script) {
  const wait = stopClock(new Date().setHours(12))
  const fubi = await openSample(script)
  const days = async () =>
    (await fubi.call('serial.output', { workId: fubi.workId })).map(({ written, generated }) => [written, generated])
  const statusOf = async ({ chapterId }) =>
    (await fubi.call('chapters.list', { workId: fubi.workId })).find(({ id }) => id === chapterId).status
  return { ...fubi, wait, days, statusOf }
}

test('what a chapter gained today leaves the day’s output with it for the trash, and earlier days stay', async () => {
  const { call, ref, refs, type, wait, days } = await openDesk()
  await type(ref, '一二三')
  wait(dayMs)
  await type(ref, '一二三四五')
  await call('structure.delete', ref)
  await call('structure.delete', refs[1])
  expect((await days()).flat()).toEqual([3, 0, 0, 0])
  await call('structure.restore', ref)
  expect((await days()).flat()).toEqual([3, 0, 2, 0])
})

test('today’s gain follows its text through a split and a merge, and so to the trash', async () => {
  const { call, ref, refs, workId, type, days } = await openDesk()
  await type(ref, '一二三\n四五')
  const { doc } = await call('chapters.text', ref)
  const later = { workId, chapterId: (await call('structure.split', { ...ref, blockId: doc.content[1].attrs.id })).id }
  expect(await days()).toEqual([[5, 0]])
  await call('structure.delete', later)
  expect(await days()).toEqual([[3, 0]])
  await call('structure.merge', refs[2])
  expect(await days()).toEqual([[3, 0]])
  await call('structure.delete', refs[2])
  expect(await days()).toEqual([[0, 0]])
})

test('a restore from History is no typing: it takes back only what today did to that chapter', async () => {
  const desk = await openDesk()
  const { call, ref, refs, type, wait, days } = desk
  await type(ref, '短。')
  const { id: short } = await call('versions.snapshot', { ...ref, name: '短' })
  await type(ref, `短。${'字'.repeat(4110)}`)
  wait(dayMs)
  await type(refs[0], `${(await call('chapters.text', refs[0])).plain}今天写的。`)
  await call('versions.restore', { ...ref, versionId: short })
  expect((await days()).at(-1)).toEqual([5, 0])
  const [{ removalId, text }] = await call('history.removed', ref)
  await call('history.putBack', { workId: ref.workId, removalId, text })
  expect((await days()).at(-1)).toEqual([5, 0])

  await save(desk, refs[0], '')
  const [beforeEmptying] = await call('versions.list', refs[0])
  await call('versions.restore', { ...refs[0], versionId: beforeEmptying.id })
  expect((await days()).at(-1)).toEqual([5, 0])
})

test('undoing an accept takes back a model’s output only on the day that it was counted', async () => {
  const { call, ref, workId, wait, days, statusOf } = await openDesk({ writer: '潮水退了，石阶露出来。' })
  async function accept(commandId) {
    const { id: candidateId } = await call('drafts.write', ref)
    const { decisionId } = await call('review.accept', { ...ref, candidateId, commandId, offline: true, anyway: true })
    return () => call('accepts.undo', { workId, decisionId })
  }
  await (
    await accept('first')
  )()
  const undo = await accept('second')
  wait(dayMs)
  await undo()
  expect(await days()).toEqual([[0, 11]])
  expect(await statusOf(ref)).toBe('planned')
})

test('an accepted chapter that is emptied is accepted again when its text comes back, and not with another', async () => {
  const desk = await openDesk()
  const { call, refs, statusOf } = desk
  const [ref] = refs
  const { plain } = await call('chapters.text', ref)
  const statusAfter = async (...texts) => {
    for (const text of texts) await save(desk, ref, text)
    return statusOf(ref)
  }
  expect(await statusAfter('')).toBe('planned')
  expect(await statusAfter(plain)).toBe('accepted')
  expect(await call('memory.flagged', { workId: ref.workId })).toEqual([])
  expect(await statusAfter(plain.slice(0, 90), plain.slice(0, 3), '', '另起一章。')).toBe('writing')
  expect(await statusAfter('', plain)).toBe('accepted')

  await statusAfter('')
  await call('versions.restore', { ...ref, versionId: (await call('versions.list', ref)).at(-1).id })
  expect(await statusOf(ref)).toBe('accepted')
})
