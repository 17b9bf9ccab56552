import { found } from '@shared/errors'
import { asTextFile, chapterTexts, leadName } from '../books'
import { beats, entranceOf, passage, prose } from '../model'
import { addChapter, base64, finish, type Tour } from './visit'

export const planning: Tour = async (visit) => {
  const { call, untimed, work, fresh, chapters } = visit
  await call('plans.set', { ...work, part: 'story', text: `${prose}${fresh}` })
  await call('plans.ofWork', work)
  await call('plans.history', { ...work, part: 'story' })
  await call('plans.stretch', { ...work, from: chapters - 49, count: 50 })
  await call('generate.plans', { ...work, parts: ['theme'] })
  await call('generate.outline', { ...work, from: (await untimed('chapters.list', work)).length + 1, count: 1 })
  await call('generate.quote', { ...work, errand: { kind: 'world', of: {} } })
  await call('generate.world', work)
  await call('generate.characters', work)
  await call('generate.running', work)
  await finish(untimed, await call('generate.cast', { ...work, count: 1 }))
  await call('generate.stop', { ...work, agent: 'outliner' })
  const ref = await addChapter(visit)
  await untimed('plans.setBeats', { ...ref, beats: `${fresh}的随从${beats}` })
  await call('generate.introduced', ref)
  const text = `${entranceOf(fresh)}。${prose}`
  await call('jottings.keep', { ...work, files: [{ name: `${fresh}.txt`, base64: base64(text) }] })
  await call('jottings.quote', { ...work, text })
  await finish(untimed, await call('jottings.sort', { ...work, label: fresh, text }))

  await call('suggestions.count', work)
  await call('suggestions.archive', work)
  const waiting = (await call('suggestions.list', work)).flatMap(({ suggestions }) => suggestions)
  const { id, item } = found(
    waiting.find((each) => each.item.kind === 'entity'),
    'suggestion',
  )
  await call('suggestions.revise', { ...work, suggestionId: id, item })
  await call('suggestions.decline', { ...work, ids: waiting.map((each) => each.id) })
  await call('suggestions.reopen', { ...work, ids: [id] })
  await call('suggestions.confirm', { ...work, ids: [id], acknowledged: [id] })
  await untimed('structure.delete', ref)

  const { cast } = await untimed('catchUp.standing', work)
  await call('catchUp.confirm', {
    ...work,
    cast: cast.slice(0, 3).map((each) => ({ ...each, location: fresh })),
    threads: [],
  })
}

export const agents: Tour = async ({ call, work, fresh, model }) => {
  await call('agents.list', {})
  await call('agents.save', { name: 'writer', prompts: { zh: fresh }, activate: false })
  await call('agents.versions', { name: 'writer' })
  await call('agents.activate', { name: 'writer', version: 0 })
  const { name } = await call('skills.save', { file: { name: 'own', prompt: fresh, reads: ['entities', 'digests'] } })
  await call('skills.inspect', { base64: (await call('skills.export', { name })).base64 })
  model.reply = passage
  await call('skills.run', { ...work, skill: name })
  await call('skills.answer', { ...work, agent: name })
  model.reply = JSON.stringify({ names: [{ name: fresh, why: '' }] })
  await call('generate.names', work)
  model.reply = ''
}

export const shelf: Tour = async ({ call, untimed, work, last, fresh }) => {
  const files = [{ name: `${fresh}.txt`, base64: asTextFile([...chapterTexts(2), fresh]).toString('base64') }]
  const { id: itemId } = await call('shelf.import', { ...work, files })
  const note = await call('shelf.writeNote', { title: fresh, text: fresh })
  await call('shelf.activate', { itemId, version: 1 })
  await call('shelf.bind', { ...work, itemId, binding: { shown: true, searchable: true, sent: true } })
  await call('shelf.list', work)
  await call('shelf.search', { ...work, text: beats })
  await call('shelf.read', { ...work, itemId })
  await call('patterns.quote', { ...work, itemId, count: 1 })
  await finish(untimed, await call('patterns.study', { ...work, itemId, count: 1 }))
  const { id: patternId } = found((await call('patterns.list', work))[0], 'pattern')
  await call('patterns.decide', { ...work, ids: [patternId], state: 'confirmed' })
  await call('patterns.revise', { ...work, patternId, name: fresh, method: beats })
  await call('patterns.choose', { ...last, patternId, chosen: true })
  await call('patterns.chosen', last)
  await call('shelf.setRemoved', { itemId, removed: true })
  await untimed('shelf.setRemoved', { itemId: note.id, removed: true })
}

export const craft: Tour = async (visit) => {
  const { call, untimed, work, last, fresh, model } = visit
  const rule = { ...work, ruleId: (await call('rules.add', { ...work, kind: 'banned', text: leadName })).id }
  await call('rules.update', { ...rule, kind: 'sensitive' })
  await call('rules.list', work)

  const { id: subject } = await untimed('entities.create', {
    ...work,
    name: fresh,
    type: 'character',
    since: last.chapterId,
  })
  await untimed('facts.record', { ...work, subject, field: 'status', value: 'dead', since: last.chapterId })
  const haunted = await addChapter(visit, `${fresh}笑道：“我又来了。”\n${prose}`)
  const range = { ...work, from: (await untimed('chapters.list', work)).length }
  await call('scan.quote', { ...range, reviews: ['continuity'] })
  await finish(untimed, await call('scan.start', range))
  const { findings } = await call('scan.results', work)
  const { id: findingId } = found(
    findings.findLast(({ kind }) => kind === 'dead'),
    'finding',
  )
  await untimed('publishing.set', { ...work, chapterIds: [haunted.chapterId], state: 'published' })
  await call('scan.mendLater', { ...haunted, findingId })
  await untimed('publishing.set', { ...work, chapterIds: [haunted.chapterId], state: 'unpublished' })
  await call('rules.setRemoved', { ...rule, removed: true })

  const sample = await call('style.readFile', { name: 'sample.txt', base64: base64(prose) })
  const learning = { ...work, samples: [sample], chapterIds: [last.chapterId], describe: true }
  await call('style.quote', learning)
  await finish(untimed, await call('style.learn', { ...learning, afresh: true }))
  const { version } = found(await call('style.get', work), 'style')
  await call('style.revise', { ...work, from: version })
  await call('style.setThreshold', { ...work, threshold: 0 })
  const ref = await addChapter(
    visit,
    '“好啊！”“真的？”“嗯！”他笑了，她也笑了……“走吧！”“去哪儿？”“不知道呢！”'.repeat(3),
  )
  await call('style.drift', ref)
  model.reply = passage
  await call('style.rework', ref)
  model.reply = ''
  await untimed('structure.delete', ref)
  await untimed('style.setThreshold', { ...work, threshold: 60 })

  const { template } = (await call('pace.templates', work)).inUse
  const { key } = await call('pace.save', { ...work, template: { ...template, name: fresh } })
  await call('pace.choose', { ...work, key })
  await call('pace.reset', { ...work, key })
}
