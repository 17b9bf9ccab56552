import { randomUUID } from 'node:crypto'
import { found } from '@shared/errors'
import { docFromText } from '@shared/prose/document'
import { leadName } from '../books'
import { beats, entranceOf, passage, prose } from '../model'
import { addChapter, finish, type Tour } from './visit'

/** An ordinary chapter, with what the desk asks for on the way and afterwards. */
export const chapterLoop: Tour = async ({ call, work, fresh }) => {
  const ref = { ...work, chapterId: (await call('chapters.create', work)).id }
  await call('chapters.list', work)
  await call('plans.setBeats', { ...ref, beats: `${beats}。${fresh}` })
  await call('context.preview', ref)
  await call('spending.quote', { ...work, chapterIds: [ref.chapterId] })
  const draft = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  await call('candidates.list', ref)
  await call('spending.ofDraft', draft)
  await call('review.live', draft)
  const { findings, proposals } = await call('review.check', draft)
  await call('review.get', draft)
  await call('review.rule', { ...draft, findingId: found(findings[0], 'finding').id, state: 'dismissed' })
  await call('proposals.tick', { ...ref, proposalId: found(proposals[0], 'proposal').id, ticked: true })
  const worded = found(
    proposals.find(({ change }) => change.kind === 'digest'),
    'digest',
  )
  await call('proposals.revise', { ...ref, proposalId: worded.id, text: fresh })
  await call('review.accept', { ...draft, commandId: randomUUID(), anyway: true })
  await call('review.takeFix', {
    ...ref,
    findingId: found(
      findings.find(({ review }) => review === 'style'),
      'fix',
    ).id,
  })

  for (const method of ['chapters.list', 'threads.board', 'serial.get', 'serial.attention', 'serial.output'] as const)
    await call(method, work)
  for (const method of ['proposals.waiting', 'memory.flagged', 'catchUp.status', 'drafts.shaken', 'voice.get'] as const)
    await call(method, work)
  for (const method of ['bible.cast', 'bible.names', 'review.history', 'digests.get', 'plans.get'] as const)
    await call(method, ref)
  for (const method of ['review.health', 'origins.report', 'spelling.words', 'proposals.archive'] as const)
    await call(method, work)
  for (const method of ['works.list', 'library.awaiting', 'threads.pressing', 'spending.totals'] as const)
    await call(method, {})
  await call('bible.entries', work)
  await call('catchUp.standing', work)
}

export const typing: Tour = async (visit) => {
  const { call, untimed, work, fresh } = visit
  const ref = await addChapter(visit, prose)
  const { revision } = await call('chapters.text', ref)
  await call('chapters.save', { ...ref, baseRevision: revision, doc: docFromText(`${prose}${fresh}`) })
  await call('chapters.setCaret', { ...ref, caret: 10 })
  await call('review.live', ref)
  await call('context.preview', ref)
  await call('bible.cast', ref)
  await call('bible.card', { ...ref, name: leadName })
  await call('search.text', { ...work, text: leadName })
  await call('search.preview', { ...work, text: fresh })
  await call('search.entries', { ...work, text: leadName })
  await call('recall.find', {
    ...work,
    position: (await call('chapters.list', work)).length,
    text: passage,
    wide: true,
  })
  await call('book.ask', { ...work, position: (await untimed('chapters.list', work)).length, question: passage })
  await call('book.stop', work)
  await call('chapters.rename', { ...ref, title: fresh })
  const version = { ...ref, versionId: (await call('versions.snapshot', { ...ref, name: fresh })).id }
  await call('chapters.setText', { ...ref, text: `${prose}\n${passage}` })
  await call('versions.list', ref)
  await call('versions.rename', { ...version, name: '初稿' })
  await call('versions.text', version)
  await call('versions.restore', version)
  const { removalId, text } = found((await call('history.removed', ref))[0], 'removed text')
  await call('history.search', { ...work, text: leadName })
  await call('history.putBack', { ...work, removalId, text })
  await call('search.replace', { ...work, text: fresh, replacement: `${fresh}甲` })
  await call('search.lastReplacement', work)
  await call('search.undo', work)

  await call('publishing.set', { ...work, chapterIds: [ref.chapterId], state: 'published' })
  await untimed('publishing.set', { ...work, chapterIds: [ref.chapterId], state: 'unlocked' })
  await call('publishing.unlocked', work)
  await call('publishing.compare', ref)
  await call('serial.setTarget', { ...work, dailyTarget: 3000 })
  await call('scratchpad.set', { ...work, text: prose })
  await call('scratchpad.get', work)
  const scratchpad = { ...work, part: 'scratchpad' as const }
  await call('fields.save', { ...scratchpad, base: await call('fields.get', scratchpad), text: fresh })
  await call('spelling.teach', { ...work, word: fresh })
}

/** An outside agent's chapter, whose contradiction the author then makes canon. */
export const outsideAgent: Tour = async (visit) => {
  const { call, untimed, work, fresh } = visit
  const ref = await addChapter(visit)
  const chapters = await untimed('chapters.list', work)
  const at = { work: work.workId, position: chapters.length }
  const use = (tool: string, input: object) => call('tools.call', { client: 'bench', tool, input: { ...at, ...input } })
  await call('outside.setup', {})
  await call('outside.setOpen', { ...work, open: true })
  await use('context', {})
  await use('recall', { text: passage })
  await use('state', { name: leadName })
  const text = `${entranceOf(leadName)}。${fresh}`
  const { id: candidateId } = await call('outside.paste', { ...ref, text, writer: 'bench' })
  const { plain } = await untimed('chapters.text', { ...work, chapterId: found(chapters[0], 'chapter').id })
  const evidence = /\p{Script=Han}{8}/u.exec(plain)?.[0]
  await use('submit_findings', {
    findings: [{ kind: 'detail', quote: entranceOf(leadName), evidence, problem: fresh }],
  })
  await call('outside.calls', {})
  const { findings } = found(await untimed('review.get', { ...ref, candidateId }), 'review')
  const finding = {
    ...ref,
    candidateId,
    findingId: found(
      findings.find(({ against }) => against),
      'finding',
    ).id,
  }
  await call('review.touched', finding)
  await call('review.makeCanon', { ...finding, text: fresh })
}

export const steering: Tour = async (visit) => {
  const { call, untimed, work, fresh, model } = visit
  const ref = await addChapter(visit)
  await call('briefs.set', { ...ref, viewpoint: leadName })
  await call('briefs.suggest', ref)
  await call('briefs.follow', { ...ref, direction: 0 })
  await call('briefs.get', ref)
  await call('drafts.addNote', { ...ref, note: fresh })
  await call('plans.removeNote', { ...ref, noteId: found((await untimed('plans.get', ref)).notes[0], 'note').id })
  const lead = found(await untimed('bible.card', { ...ref, name: leadName }), 'entity')
  await call('context.choose', { ...ref, targetId: lead.id, choice: 'pinned' })
  await call('drafts.discard', { ...ref, candidateId: (await call('drafts.writeBeat', ref)).id })

  model.reply = passage
  const short = { ...ref, candidateId: (await untimed('drafts.write', ref)).id }
  model.reply = ''
  await call('drafts.expand', short)
  await call('drafts.stop', ref)
  const { id: candidateId } = await call('drafts.write', {
    ...ref,
    note: fresh,
    from: { candidateId: short.candidateId },
  })
  await call('drafts.rebind', { ...ref, candidateId })
  await call('drafts.take', { ...ref, candidateId })
  await call('drafts.steady', ref)

  const { doc, plain } = await untimed('chapters.text', ref)
  model.reply = `${plain.split('\n')[0] ?? ''}众皆默然。`
  const [rewording] = await call('help.ask', {
    ...ref,
    action: 'polish',
    passage: { blockIds: [doc.content[0]?.attrs.id ?? ''] },
  })
  const offered = { ...ref, candidateId: found(rewording, 'suggestion').id }
  await call('help.list', ref)
  await call('help.stop', offered)
  await call('help.take', offered)

  model.reply = `见前文：[[${passage}]]`
  const { id: exchangeId } = await call('talk.ask', { ...ref, question: `${fresh}${beats}` })
  model.reply = ''
  await call('talk.list', ref)
  await call('talk.stop', ref)
  await call('talk.setAside', { ...ref, exchangeIds: [exchangeId], aside: true })

  const rewritten = plain.split('\n').map((line) => line.replace(/，[^，。]*/, `，${fresh}在旁`))
  await untimed('chapters.setText', { ...ref, text: rewritten.join('\n') })
  await call('voice.learn', work)
  await call('suggestions.decline', { ...work, ids: [found((await call('voice.get', work)).lessons[0], 'lesson').id] })

  await call('series.quote', { ...work, count: 10 })
  await finish(untimed, await call('series.start', { ...work, count: 1 }))
  const added = found((await untimed('chapters.list', work)).at(-1), 'chapter')
  await untimed('structure.delete', { ...work, chapterId: added.id })
}

/** A draft that is cut short. */
export const resuming: Tour = async (visit) => {
  const { call, untimed, model } = visit
  const ref = await addChapter(visit)
  model.provider.finishReason = 'length'
  const draft = { ...ref, candidateId: (await untimed('drafts.write', ref)).id }
  await call('drafts.continue', draft)
  await call('drafts.retry', draft)
  await call('drafts.keep', draft)
  await untimed('drafts.take', draft)
  const [cut] = await untimed('help.ask', { ...ref, action: 'rewrite', passage: { quote: passage } })
  await call('help.continue', { ...ref, candidateId: found(cut, 'suggestion').id })
  model.provider.finishReason = 'stop'
  await untimed('structure.delete', ref)
}

/** Proposals that wait, and an accept that is taken back. */
export const deciding: Tour = async (visit) => {
  const { call, untimed, work, fresh } = visit
  const ref = await addChapter(visit, `${prose}\n${entranceOf(fresh)}。`)
  await call('review.accept', { ...ref, commandId: randomUUID(), anyway: true, offline: true })
  const position = (await untimed('chapters.list', work)).length
  const range = { ...work, from: position, to: position }
  await call('parse.quote', range)
  await finish(untimed, await call('parse.start', range))
  const inbox = (await call('proposals.inbox', work)).filter(({ chapterId }) => chapterId === ref.chapterId)
  const idsOf = (kind: string) => inbox.filter(({ change }) => change.kind === kind).map(({ id }) => id)
  await call('proposals.confirm', { ...ref, proposalIds: idsOf('entity') })
  await call('proposals.decline', { ...ref, proposalIds: idsOf('thread') })
  await call('proposals.confirmLowRisk', range)
  await call('parse.lastPassQuote', work)
  await finish(untimed, await call('parse.lastPass', work))
  await call('parse.again', ref)
  const { decisionId } = found(await call('accepts.preview', ref), 'accept')
  await call('accepts.undo', { ...work, decisionId })
}
