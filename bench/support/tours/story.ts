import { found } from '@shared/errors'
import { leadName } from '../books'
import { passage, prose } from '../model'
import { addChapter, type Tour } from './visit'

/** The bible, at the entity that has the most facts and the most mentions. */
export const bible: Tour = async ({ call, untimed, work, last, fresh }) => {
  const since = last.chapterId
  const lead = found(await untimed('bible.card', { ...last, name: leadName }), 'entity').id
  const create = (name: string) => call('entities.create', { ...work, name, type: 'character', since })
  const [{ id: entityId }, { id: maskId }] = [await create(fresh), await create(`${fresh}乙`)]
  const entity = { ...work, entityId }
  const undoLatest = async () => call('acts.undo', { actIds: [found((await call('acts.list', work))[0], 'act').id] })
  await call('bible.entries', work)
  await call('entities.update', { ...entity, type: 'character', role: 'supporting', since })
  await call('entities.addAlias', { ...entity, name: `小${fresh}`, since })
  await call('entities.merge', { ...work, entityId: maskId, intoId: entityId, since })
  await call('entities.previewRename', { ...work, entityId: lead, name: fresh + fresh })
  await call('search.places', { ...work, sought: { entityId: lead } })
  await call('entities.rename', { ...entity, name: `老${fresh}` })
  await call('bible.profile', { ...work, entityId: lead })

  await call('facts.record', { ...work, subject: lead, field: 'location', value: fresh, since })
  await call('bible.state', { ...work, subject: lead, historyOf: ['location'] })
  const { log } = await untimed('bible.state', { ...work, subject: lead })
  const factId = found(
    log.find(({ value }) => value === fresh),
    'fact',
  ).id
  await call('bible.entries', { ...work, search: passage })
  await call('search.entries', { ...work, text: passage })
  await call('facts.change', { ...work, factId, value: `${fresh}城` })
  await undoLatest()
  await call('bible.state', { ...work, subject: lead })
  const early = found(log.filter(({ position, state }) => position < 100 && state === 'intact').at(-1), 'fact')
  await call('facts.change', { ...work, factId: early.id, value: fresh })
  const item = (await call('checklists.list', work))[0]?.items[0]
  if (item) await call('checklists.tick', { ...work, id: item.id, done: true })
  const proved = found(
    log.findLast(({ quote, id }) => quote && id !== early.id),
    'fact',
  )
  await call('memory.setRetracted', { ...work, id: proved.id, retracted: true })
  await undoLatest()
  await call('memory.vouch', { ...work, id: proved.id })
  await call('digests.set', { ...last, text: fresh })

  await call('relations.record', { ...work, fromId: lead, toId: entityId, type: '盟友', since })
  await call('relations.list', work)
  await call('events.save', { ...work, title: fresh, entityIds: [lead], values: {}, since })
  await call('events.list', { ...work, last: 40 })
  await call('clock.timeline', work)
  await call('counters.record', { ...work, entityId: lead, name: '钱粮', amount: 3, total: 10, since })
  await call('counters.list', { ...work, entityId: lead })
  await call('bible.sheet', { ...work, name: leadName })
  await call('secrets.record', { ...work, entityId: lead, secret: fresh, since })
  await call('secrets.list', work)
  await call('secrets.reword', { ...work, secret: fresh, words: null })
  await call('catchUp.doubles', work)
  await call('notes.save', { ...work, decided: false, title: fresh, text: prose, since })
  await call('notes.list', work)

  const { version, ...type } = found(
    (await call('schemas.list', work)).find(({ key }) => key === 'place'),
    'type',
  )
  await call('schemas.save', { ...work, type: { ...type, label: fresh } })
  await call('schemas.history', { ...work, key: type.key })
}

export const threads: Tour = async ({ call, untimed, work, last, fresh, chapters }) => {
  const { id: threadId } = await call('threads.plant', { ...last, title: fresh, due: [chapters + 50, chapters + 60] })
  await call('threads.board', work)
  await call('threads.update', { ...work, threadId, title: fresh, importance: 'major', entityIds: [] })
  const double = await untimed('threads.plant', { ...last, title: `${fresh}乙` })
  await call('threads.merge', { ...work, threadId: double.id, intoId: threadId })
  await call('threads.step', { ...last, threadId, kind: 'closed' })
  await call('threads.board', { ...work, asOf: last.chapterId })
}

/** Changes to the order of the book, each followed by what the desk then reads. */
export const structure: Tour = async (visit) => {
  const { call, untimed, work, last, fresh, chapters } = visit
  await call('structure.move', { ...last, position: chapters - 5 })
  await call('chapters.list', work)
  await call('context.preview', last)
  await untimed('structure.move', { ...last, position: chapters })
  const inserted = { ...work, chapterId: (await call('structure.insert', { ...work, position: chapters - 5 })).id }
  await call('structure.setKind', { ...inserted, kind: 'extra' })
  await call('structure.delete', inserted)
  await call('structure.trash', work)
  await call('structure.restore', inserted)
  await untimed('structure.delete', inserted)
  const { doc } = await untimed('chapters.text', last)
  await call('structure.split', { ...last, blockId: doc.content.at(-2)?.attrs.id ?? '' })
  const { editId } = await call('structure.merge', last)
  await call('edits.list', work)
  await call('edits.undo', { ...work, editId })
  await untimed('structure.merge', last)

  const ref = await addChapter(visit)
  const volume = { ...work, volumeId: (await call('volumes.start', { ...ref, title: fresh })).id }
  await call('volumes.rename', { ...volume, title: `${fresh}卷` })
  await call('volumes.move', { ...volume, position: chapters - 99 })
  await call('volumes.dissolve', volume)
  await untimed('structure.delete', ref)
}
