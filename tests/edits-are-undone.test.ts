import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openTestApp } from './support/app'
import { edits, fullHistory, histories, play, revisions, scriptFor } from './support/story-machine'

const runs = (usual, examples) => ({
  seed: Number(process.env.FUBI_SEED ?? 17),
  numRuns: Number(process.env.FUBI_RUNS ?? usual),
  examples,
  endOnFailure: true,
})

async function openBook() {
  const [fubi, next] = [await openTestApp(), {}]
  await fubi.addProvider(scriptFor(next))
  const { id: workId } = await fubi.call('works.create', { title: '书', language: 'zh' })
  await fubi.call('works.update', { workId, skippedReviews: ['continuity', 'style', 'pace'] })
  for (const title of ['二', '三', '四']) await fubi.call('chapters.create', { workId, title })
  return { ...fubi, workId, play: (history) => play(fubi, workId, next, history) }
}

const ofWork = [
  ...['chapters.list', 'structure.trash', 'bible.entries', 'threads.board', 'relations.list', 'memory.flagged'],
  ...['rules.list', 'origins.report', 'serial.output', 'proposals.inbox'],
]
const ofChapter = ['plans.get', 'briefs.get', 'digests.get', 'candidates.list', 'accepts.preview', 'context.preview']

/** All that the author can see of the book, but for its history. */
async function readAll({ call, workId }) {
  const answers = {}
  for (const method of ofWork) answers[method] = await call(method, { workId })
  // Memory whose quote is gone has no exact place among the rest.
  answers['memory.flagged'].sort((a, b) => a.id.localeCompare(b.id))
  for (const { id: chapterId, position } of answers['chapters.list']) {
    answers[`text ${position}`] = (await call('chapters.text', { workId, chapterId })).doc
    for (const method of ofChapter) answers[`${method} ${position}`] = await call(method, { workId, chapterId })
  }
  for (const { id, name } of answers['bible.entries'])
    answers[name] = await call('bible.state', { workId, subject: id })
  return answers
}

const at = (kind, at, other = 1, more) => ({ kind, at, other, ...more })
const everyKind = [
  ...[at('split', 1), at('merge', 2), at('merge', 0), at('rename', 0, 1, { who: '乙二' }), at('move', 0, 2)],
  ...[at('moveVolume', 3, 0), at('replace', 0, 0, { who: '见了' }), at('dissolve', 0), at('delete', 1)],
]

test('any changes to the book, undone from the last back, leave all as it was', async () => {
  const undone = new Set()
  async function holds(history, changes) {
    const book = await openBook()
    const { call, workId } = book
    await book.play([...history, at('volume', 2)])
    const earlier = await call('edits.list', { workId })
    const before = await readAll(book)
    await book.play(changes)
    for (const { id: editId, kind } of await call('edits.list', { workId })) {
      if (earlier.some(({ id }) => id === editId)) break
      expect(await call('edits.undo', { workId, editId }), kind).toEqual({ undone: 'all', left: [] })
      undone.add(kind)
    }
    expect(await readAll(book)).toEqual(before)
    expect(await call('verify.run')).toEqual({ problems: [] })
    await book.app.close()
  }
  const changes = fc.array(edits, { minLength: 2, maxLength: 6 })
  await fc.assert(fc.asyncProperty(histories, changes, holds), runs(5, [[fullHistory, everyKind]]))
  expect(undone.size).toBe(8)
}, 900_000)

test('the library verifies after any acts, with undos in any order among them', async () => {
  async function holds(history, more) {
    const book = await openBook()
    await book.play([...history, ...more])
    await book.app.close()
  }
  const namedAfterwards = ['delete', 'merge'].map((kind) => [
    fullHistory,
    [at(kind, 1), at('add', 0, 0, { who: '见了' })],
  ])
  await fc.assert(fc.asyncProperty(histories, revisions, holds), runs(5, namedAfterwards))
}, 900_000)
