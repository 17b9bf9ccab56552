import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openTestApp } from './support/app'
import { fullHistory, histories, names, play, scriptFor } from './support/story-machine'

const ofWork = [
  ...['chapters.list', 'bible.entries', 'threads.board', 'relations.list', 'events.list', 'memory.flagged'],
  ...['review.health', 'origins.report', 'context.preview', 'rules.list', 'pace.templates'],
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

/** What a short history seldom reaches: renames, a retraction, a split that moves a fact with no quote, and volumes. */
async function finish(fubi, workId) {
  const call = (method, input) => readAll(fubi, workId).then(() => fubi.call(method, { workId, ...input }))
  const { id: chapterId } = await call('chapters.create')
  const { id: entityId } = await call('entities.create', { name: '己六', type: 'character' })
  await call('chapters.setText', { chapterId, text: '己六来了。\n己六走了。' })
  await call('entities.rename', { entityId, name: '庚七' })
  for (const [field, since] of [
    ['body', null],
    ['location', chapterId],
  ])
    await call('facts.record', { subject: entityId, field, value: '值', since })
  const { log } = await call('bible.state', { subject: entityId })
  await call('memory.setRetracted', { id: log[0].id, retracted: true })
  const { doc } = await call('chapters.text', { chapterId })
  await call('rules.add', { text: '庚七少说话' })
  await call('pace.choose', { key: 'general' })
  await call('structure.split', { chapterId, blockId: doc.content[1].attrs.id })
  await call('entities.update', { entityId, type: 'character', role: 'protagonist', since: chapterId })
  await call('entities.rename', { entityId, name: '辛八' })
  const { id: volumeId } = await call('volumes.start', { chapterId, title: '卷' })
  await call('volumes.rename', { volumeId, title: '新卷' })
  await call('volumes.move', { volumeId, position: 1 })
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
    await finish(fubi, workId)
    const patched = await readAll(fubi, workId)

    await fubi.app.close()
    fubi = await openTestApp({ databaseUrl: fubi.databaseUrl })
    expect(patched).toEqual(await readAll(fubi, workId))
  }

  const [seed, numRuns] = [Number(process.env.FUBI_SEED ?? 12), Number(process.env.FUBI_RUNS ?? 5)]
  await fc.assert(fc.asyncProperty(histories, agrees), { seed, numRuns, examples: [[fullHistory]], endOnFailure: true })
}, 300_000)
