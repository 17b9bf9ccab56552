import fc from 'fast-check'
import { expect } from 'vitest'

// Random histories of a small book, made through the contract as an author and a model would make them. Each change
// that a chapter's sentence establishes is written into that sentence, so the scripted extractor can read it back.

export const names = ['甲一', '甲一二', '乙二', '二丙', '丁四', '戊五']
const aliases = ['灯下客', '老甲', '四戊']
const fields = ['location', 'body', 'secret', 'arcEnd']

const index = fc.nat(50)
const name = fc.constantFrom(...names)
const operation = (kind, more = {}) => fc.record({ kind: fc.constant(kind), at: index, other: index, ...more })
const claim = fc.record({
  who: name,
  whom: name,
  about: fc.constantFrom(
    'location',
    'body',
    'heals',
    'friend',
    'thread',
    'touch',
    'close',
    'level',
    'pays',
    'day',
    'tells',
  ),
})

export const histories = fc.array(
  fc.oneof(
    {
      weight: 5,
      arbitrary: operation('accept', { claims: fc.array(claim, { minLength: 2, maxLength: 4 }), byHand: fc.boolean() }),
    },
    {
      weight: 2,
      arbitrary: operation('edit', {
        how: fc.constantFrom('cut', 'wrap', 'reverse', 'add'),
        who: fc.constantFrom(...names, ...aliases),
      }),
    },
    { weight: 3, arbitrary: operation('fact', { who: name, field: fc.constantFrom(...fields) }) },
    operation('alias', { who: name, alias: fc.constantFrom(...aliases) }),
    operation('unmask', { who: name, whom: name }),
    operation('postpone'),
    operation('state'),
    operation('rule'),
    operation('brief', { who: name }),
    operation('pin', { who: name }),
    ...['insert', 'move', 'split', 'merge', 'delete', 'restore', 'undo'].map((kind) => operation(kind)),
  ),
  { minLength: 12, maxLength: 30, size: 'max' },
)

/** Changes to the book's structure and text that can be undone. */
export const edits = fc.oneof(
  { weight: 3, arbitrary: operation('split') },
  { weight: 3, arbitrary: operation('merge') },
  ...['move', 'delete', 'moveVolume', 'dissolve'].map((kind) => operation(kind)),
  operation('rename', { who: name }),
  operation('replace', { who: fc.constantFrom(...names, '见了', '值') }),
)

/** More of what an author does, to be played after one of `histories`. */
export const revisions = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: edits },
    { weight: 2, arbitrary: operation('add', { who: fc.constantFrom(...names, '见了', '来过') }) },
    operation('edit', { how: fc.constantFrom('cut', 'reverse', 'add'), who: name }),
    ...['volume', 'restore', 'revert', 'retract', 'takeBack'].map((kind) => operation(kind)),
  ),
  { minLength: 6, maxLength: 16, size: 'max' },
)

const accepted = (at, ...abouts) => ({
  ...{ kind: 'accept', at, other: 0, byHand: true },
  claims: abouts.map((about, row) => ({ about, who: names[(at + row) % 3], whom: names[2] })),
})

/** One history that reaches every source of context, which a few random ones may not. */
export const fullHistory = [
  ...names.slice(1, 3).map((who) => ({ kind: 'add', at: 0, other: 0, who })),
  { kind: 'insert', at: 0, other: 1 },
  accepted(0, 'thread', 'location', 'body', 'friend', 'pays', 'day', 'level', 'tells'),
  accepted(1, 'touch', 'location', 'body', 'friend', 'day', 'tells'),
  accepted(2, 'thread', 'location', 'heals', 'friend'),
  accepted(3, 'touch', 'location', 'body', 'friend', 'pays', 'day', 'level', 'tells'),
  accepted(4, 'close', 'location', 'body', 'friend'),
  ...[0, 3].flatMap((at) =>
    ['state', 'rule', 'brief', 'postpone', 'style'].map((kind) => ({ kind, at, other: 1, who: names[0] })),
  ),
  { kind: 'shelve', at: 0, other: 0 },
  { kind: 'alias', at: 3, other: 1, who: names[0], alias: aliases[0] },
]

const numberIn = (value) => Number(value.slice(1))
const sentences = (prompt) => prompt.slice(prompt.lastIndexOf('<material')).match(/〔[^〕]+〕[^。\n]*。/g) ?? []
const claimsIn = (prompt) =>
  sentences(prompt).map((quote) => {
    const [about, who, whom, value] = quote.slice(1, quote.indexOf('〕')).split('，')
    return { quote, about, who, whom, value }
  })

/** The provider's script for these histories. `next.text` is what the writer will say. */
export const scriptFor = (next) => ({
  writer: (reply) => reply.say(next.text),
  extractor(reply, { prompt }) {
    const claims = claimsIn(prompt)
    const of = (...kinds) => claims.filter(({ about }) => kinds.includes(about))
    return reply.say({
      digest: `摘要${claims.map(({ value }) => value).join('')}。`,
      entities: [],
      facts: of('location', 'level', 'body', 'heals').map(({ about, who, value, quote }) => ({
        ...{ entity: who, quote, field: about === 'heals' ? 'body' : about, ended: about === 'heals' },
        value: ['location', 'level'].includes(about) ? value : `伤${numberIn(value) % 2}`,
      })),
      relations: of('friend').map(({ who, whom, quote }) => ({
        from: who,
        to: whom,
        type: '同伴',
        quote,
        ended: false,
      })),
      counters: of('pays').map(({ who, value, quote }) => ({
        ...{ entity: who, name: '铜钱', unit: '文', quote },
        ...(numberIn(value) % 3 ? { total: 100 + numberIn(value) } : { change: numberIn(value) }),
      })),
      time: of('day').map(({ quote, value }) => ({ quote, daysPassed: numberIn(value) % 3 }))[0],
      deadlines: of('day').map(({ quote, value }) => ({ title: `期限${numberIn(value) % 2}`, quote, daysLeft: 9 })),
      events: of('day').map(({ quote, value, who }) => ({
        title: `事${value}`,
        quote,
        entities: [who],
        time: '',
        consequence: '',
      })),
      secrets: of('tells').map(({ quote, value, who, whom }) => ({
        ...{ secret: `内情${numberIn(value) % 2}`, quote, knows: [who] },
        misled: who === whom ? [] : [{ who: whom, believes: `讹传${value}` }],
      })),
    })
  },
  threads(reply, { prompt }) {
    const claims = claimsIn(prompt)
    const [code = 'F-001'] = prompt.match(/F-\d+/) ?? []
    return reply.say({
      steps: claims
        .filter(({ about }) => ['touch', 'close'].includes(about))
        .map(({ about, quote, value }) => ({
          code,
          kind: about === 'touch' ? 'touched' : 'closed',
          quote,
          note: value,
        })),
      planted: claims
        .filter(({ about }) => about === 'thread')
        .map(({ quote, value, who }) => ({
          title: `线${value}`,
          quote,
          note: value,
          importance: 'minor',
          entities: [who],
        })),
    })
  },
})

/** What an author is rightly refused when a random step makes no sense. Anything else is a fault. */
const refusals = ['invalid_input', 'not_found', 'name_taken', 'circular', 'chapter_empty']

/** Plays a history, after which the library must verify. */
export async function play({ call, type }, workId, next, history) {
  let serial = 0
  async function step({ kind, at, other, who, whom, ...op }) {
    const chapters = await call('chapters.list', { workId })
    const ref = { workId, chapterId: chapters[at % chapters.length].id }
    const { volumeId } = chapters[at % chapters.length]
    const position = (other % chapters.length) + 1
    const entries = await call('bible.entries', { workId })
    const idOf = (wanted) => entries.find(({ name }) => name === wanted)?.id ?? entries[0]?.id ?? 'none'
    const { doc, plain } = await call('chapters.text', ref)
    const since = other % 5 === 0 ? null : ref.chapterId

    const steps = {
      async accept() {
        next.text = op.claims
          .map((each) => `〔${each.about}，${each.who}，${each.whom}，值${++serial}〕${each.who}见了${each.whom}。`)
          .join('\n')
        await call('plans.setBeats', { ...ref, beats: `${op.claims[0].who}和${names[0]}的结局，灯下客` })
        if (op.byHand) await type(ref, `${plain}\n${next.text}`)
        const candidateId = op.byHand ? undefined : (await call('drafts.write', ref)).id
        const { proposals } = await call('review.check', { ...ref, candidateId })
        for (const { id } of proposals.filter(({ ticked }) => !ticked))
          await call('proposals.tick', { ...ref, proposalId: id, ticked: true })
        await call('review.accept', { ...ref, candidateId, commandId: `c${serial}` })
      },
      edit() {
        const lines = plain.split('\n')
        const line = other % lines.length
        const edits = {
          cut: lines.toSpliced(line, 1),
          wrap: lines.with(line, `据说${lines[line]}`),
          reverse: lines.toReversed(),
          add: [...lines, `${who}来过。`],
        }
        return call('chapters.setText', { ...ref, text: edits[op.how].join('\n') })
      },
      fact: () =>
        call('facts.record', {
          workId,
          subject: idOf(who),
          field: op.field,
          value: `${op.field === 'secret' ? '机密' : '手记'}${++serial}`,
          since,
        }),
      state: () =>
        call('facts.record', {
          workId,
          subject: other % 2 ? 'work' : 'chapter',
          field: 'goal',
          value: `目标${++serial}`,
          since,
        }),
      add: () => call('entities.create', { workId, name: who, type: 'character' }),
      async style() {
        const habit = `${'雨'.repeat(++serial % 20)}下个不停${at ? '！' : '，天就黑了。'}\n`
        await call('chapters.setText', { ...ref, text: `${plain}\n${habit.repeat(80)}` })
        await call('jobs.wait', await call('style.learn', { workId, chapterIds: [ref.chapterId] }))
      },
      async shelve() {
        const { id: itemId } = await call('shelf.writeNote', { title: '札记', text: `${names[0]}的旧闻。` })
        await call('shelf.bind', { workId, itemId, binding: { shown: true, searchable: true, sent: true } })
      },
      rule: () => call('rules.add', { workId, text: `规矩${++serial}`, chapterId: since ?? undefined }),
      brief: () => call('briefs.set', { workId, chapterId: since ?? undefined, viewpoint: who, withhold: '身世' }),
      alias: () => call('entities.addAlias', { workId, entityId: idOf(who), name: op.alias, since }),
      unmask: () => call('entities.merge', { workId, entityId: idOf(who), intoId: idOf(whom), since }),
      pin: () => call('context.choose', { ...ref, targetId: idOf(who), choice: other % 2 ? 'pinned' : 'excluded' }),
      async postpone() {
        const [thread] = await call('threads.board', { workId, asOf: ref.chapterId })
        if (thread) await call('threads.step', { ...ref, threadId: thread.id, kind: 'postponed', by: (other % 3) + 1 })
      },
      insert: () => call('structure.insert', { workId, position, kind: other % 4 ? 'regular' : 'extra', title: '插' }),
      move: () => call('structure.move', { ...ref, position }),
      split: () =>
        call('structure.split', {
          ...ref,
          blockId: doc.content[other % doc.content.length || doc.content.length - 1].attrs.id,
        }),
      merge: () => call('structure.merge', ref),
      delete: () => call('structure.delete', ref),
      async restore() {
        const [trashed] = await call('structure.trash', { workId })
        if (trashed) await call('structure.restore', { workId, chapterId: trashed.id })
      },
      volume: () => call('volumes.start', { ...ref, title: `卷${++serial}` }),
      moveVolume: () => volumeId && call('volumes.move', { workId, volumeId, position }),
      dissolve: () => volumeId && call('volumes.dissolve', { workId, volumeId }),
      rename: () => call('entities.rename', { workId, entityId: idOf(who), name: other % 2 ? `${who}儿` : `庚${at}` }),
      replace: () => call('search.replace', { workId, text: who, replacement: other % 2 ? `老${who}` : `辛${at}` }),
      async revert() {
        const versions = await call('versions.list', ref)
        if (versions[0]) await call('versions.restore', { ...ref, versionId: versions[other % versions.length].id })
      },
      async retract() {
        const { id } = entries[other % entries.length] ?? {}
        if (!id) return
        await call('memory.setRetracted', { workId, id, retracted: true })
        await call('chapters.setText', { ...ref, text: `${plain}\n${entries[other % entries.length].name}不在。` })
        if (at % 2) await call('memory.setRetracted', { workId, id, retracted: false })
      },
      async takeBack() {
        const listed = await call('edits.list', { workId })
        if (listed[0]) await call('edits.undo', { workId, editId: listed[other % listed.length].id })
      },
      async undo() {
        const accept = await call('accepts.preview', ref)
        if (accept) await call('accepts.undo', { workId, decisionId: accept.decisionId })
      },
    }
    await steps[kind]()
    // Reading between the steps fills the caches, so that one which a step forgets to outdate is caught.
    await call('context.preview', { workId })
  }

  for (const op of history) {
    await step(op).catch((error) => {
      if (!refusals.includes(error.code) || op.kind === 'accept') throw error
    })
  }
  expect(await call('verify.run')).toEqual({ problems: [] })
}
