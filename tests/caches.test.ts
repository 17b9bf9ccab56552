import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openTestApp } from './support/app'
import { fullHistory, histories, names, play, scriptFor } from './support/story-machine'

const ofWork = [
  ...['chapters.list', 'bible.entries', 'threads.board', 'relations.list', 'events.list', 'memory.flagged'],
  ...['review.health', 'origins.report', 'context.preview'],
]

/** What is answered from the copies in memory that changes patch. */
async function readAll({ call }, workId) {
  const answers = {}
  for (const method of ofWork) answers[method] = await call(method, { workId })
  for (const text of ['值', names[0]]) answers[text] = await call('search.entries', { workId, text })
  for (const { id } of answers['bible.entries']) {
    const state = await call('bible.state', { workId, subject: id })
    answers[id] = [state, await call('bible.profile', { workId, entityId: id })]
  }
  return answers
}

test('after any history, caches that were patched at every step answer as a fresh start does', async () => {
  let fubi = await openTestApp()
  const next = {}
  await fubi.addProvider(scriptFor(next))

  async function agrees(history) {
    const { call } = fubi
    const { id: workId } = await call('works.create', { title: '书', language: 'zh' })
    await call('works.update', { workId, skippedReviews: ['continuity', 'style', 'pace'] })
    for (let count = 0; count < 3; count++) await call('chapters.create', { workId })
    const reading = async (method, input) => {
      if (method === 'context.preview') await readAll(fubi, workId)
      return call(method, input)
    }
    await play({ ...fubi, call: reading }, workId, next, history)
    const { id: entityId } = (await call('bible.entries', { workId }))[0] ?? {}
    if (entityId) await call('entities.rename', { workId, entityId, name: '庚七' })
    const patched = await readAll(fubi, workId)

    await fubi.app.close()
    fubi = await openTestApp({ databaseUrl: fubi.databaseUrl })
    expect(patched).toEqual(await readAll(fubi, workId))
  }

  const [seed, numRuns] = [Number(process.env.FUBI_SEED ?? 12), Number(process.env.FUBI_RUNS ?? 5)]
  await fc.assert(fc.asyncProperty(histories, agrees), { seed, numRuns, examples: [[fullHistory]], endOnFailure: true })
}, 300_000)
