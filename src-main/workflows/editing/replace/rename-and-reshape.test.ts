import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'

const all = { undone: 'all', left: [] }

/** The sample, with 裴照 in the brief, the beats, a note and the digest of its first three chapters. */
async function openPlanned() {
  const fubi = await openSample()
  const { call, workId, refs } = fubi
  for (const [at, ref] of refs.slice(0, 3).entries()) {
    await call('briefs.set', { ...ref, hook: `裴照走了${at}`, stopAt: `裴照回头${at}`, withhold: `裴照的来历${at}` })
    await call('plans.setBeats', { ...ref, beats: `裴照的一拍${at}` })
    await call('drafts.addNote', { ...ref, note: `裴照慢些${at}` })
    await call('digests.set', { ...ref, text: `裴照的事${at}` })
  }
  const entityId = (await call('bible.entries', { workId })).find(({ name }) => name === '裴照').id
  async function plansOf(chapterId) {
    const ref = { workId, chapterId }
    const { beats, notes } = await call('plans.get', ref)
    const [{ own }, digest] = [await call('briefs.get', ref), await call('digests.get', ref)]
    return { own, beats, notes: notes.map(({ text }) => text), digest: digest?.text }
  }
  const plans = async () => Promise.all((await call('chapters.list', { workId })).map(({ id }) => plansOf(id)))
  return {
    ...fubi,
    plans: async () => JSON.stringify(await plans(), null, 1),
    rename: (name = '沈知微') => call('entities.rename', { workId, entityId, name }),
    undo: ({ editId }) => call('edits.undo', { workId, editId }),
    split: async (ref) =>
      call('structure.split', { ...ref, blockId: (await call('chapters.text', ref)).doc.content[3].attrs.id }),
  }
}

test.each(['structure.delete', 'structure.merge'])(
  'a rename reaches the title of a chapter that left by %s',
  async (act) => {
    const { call, workId, refs, rename, undo } = await openPlanned()
    await call('chapters.rename', { ...refs[1], title: '裴照来了' })
    const leaving = await call(act, act === 'structure.merge' ? refs[0] : refs[1])
    await rename()
    await undo(leaving)
    expect((await call('chapters.list', { workId }))[1].title).toBe('沈知微来了')
  },
)

test('undoing a rename reaches what a split and a merge have copied since', async () => {
  const reshaped = async (renaming) => {
    const { call, refs, plans, rename, undo, split } = await openPlanned()
    const edit = renaming && (await rename())
    await split(refs[1])
    await call('structure.merge', refs[0])
    if (edit) expect(await undo(edit)).toEqual(all)
    return plans()
  }
  expect(await reshaped(true)).toBe(await reshaped(false))
})

test.each(['merge', 'split'])('a %s is undone whole after a rename, and then so is the rename', async (act) => {
  const { call, refs, plans, rename, undo, split } = await openPlanned()
  const before = await plans()
  const reshaping = await (act === 'merge' ? call('structure.merge', refs[1]) : split(refs[1]))
  const renaming = await rename()
  expect(await undo(reshaping)).toEqual(all)
  expect(await plans()).toBe(before.replaceAll('裴照', '沈知微'))
  expect(await undo(renaming)).toEqual(all)
  expect(await plans()).toBe(before)
})
