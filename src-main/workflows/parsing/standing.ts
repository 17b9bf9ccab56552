import type { Args, Output } from '@shared/contract'
import { latestChapters, type Member } from '@shared/contract/parsing'
import { FubiError } from '@shared/errors'
import { NameMatcher } from '@shared/prose/names'
import { wordsOnly } from '@shared/prose/quotes'
import { audit } from '../../ledger/audit'
import type { Session, Store, Tx } from '../../store/store'
import { addEntities } from '../../story/bible/entities'
import { subjectColumns } from '../../story/bible/fact-log'
import { checkedValue } from '../../story/bible/facts'
import { isProtagonist, rosterOf } from '../../story/bible/roster'
import type { Lens } from '../../story/bible/view'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import { record, rowChanged, type NewMemory, type Stamp } from '../../story/stamps'
import { boardAfter } from '../../story/threads/board'
import { addStep, plantThread } from '../../story/threads/threads'
import { confirmLowRisk } from '../proposals/confirm-many'
import { Outlook, type Subject } from '../proposals/outlook'
import { strandsOf } from '../proposals/read-threads'
import { isFinished } from './unread'

const castSize = 12
const mostThreads = 30
const stateKeys = ['status', 'rank', 'location', 'possessions'] as const
const lens: Lens = { sees: ({ key }) => stateKeys.some((each) => each === key) }

export const latestFinished = async (session: Session, workId: string): Promise<OrderedChapter[]> =>
  (await orderOf(session, workId)).chapters.filter(isFinished).slice(-latestChapters)

const valuesOf = ({ fields }: Subject, key: string): string[] =>
  fields.find(({ field }) => field === key)?.values.map(({ value }) => value) ?? []

export async function standingOf(session: Session, workId: string): Promise<Output<'catchUp.standing'>> {
  const latest = await latestFinished(session, workId)
  const position = latest.at(-1)?.position ?? 0
  const outlook = await Outlook.before(session, workId, position + 1)
  const { known, catalog } = outlook.view
  const texts = await textsInMemory(
    session,
    workId,
    latest.map(({ id }) => id),
  )

  const matcher = new NameMatcher(outlook.names.filter((name) => outlook.nameOf(name) !== undefined))
  const weights = new Map(known.where(isProtagonist).map(({ name }) => [name, Infinity]))
  latest.forEach(({ id }, at) => {
    for (const { name } of matcher.find(texts.get(id) ?? '')) {
      const own = outlook.nameOf(name) ?? name
      weights.set(own, (weights.get(own) ?? 0) + 1 + at / latest.length)
    }
  })

  const cast: Member[] = []
  const hasProtagonist = known.where(isProtagonist).length > 0
  for (const [name, weight] of [...weights].sort((a, b) => b[1] - a[1] || 0)) {
    const subject = await outlook.subject(name, lens)
    if (!subject || !catalog.isA(subject.type, 'character')) continue
    const [status = '', rank = '', location = ''] = stateKeys.map((key) => valuesOf(subject, key).at(-1))
    const protagonist = hasProtagonist ? weight === Infinity : cast.length === 0
    if (
      cast.push({ name, protagonist, status, rank, location, possessions: valuesOf(subject, 'possessions') }) ===
      castSize
    )
      break
  }

  const live = (await strandsOf({ session, workId, outlook })).filter(({ closed }) => !closed)
  const threads = [...new Map(live.map(({ title, note }) => [wordsOnly(title), { title, note }])).values()]
  return { position, cast, threads: threads.slice(-mostThreads) }
}

type Page = Args<'catchUp.confirm'>

async function recordCast(tx: Tx, { workId, cast }: Page, position: number, stamp: Stamp): Promise<void> {
  const roster = await rosterOf(tx, workId)
  const missing = new Set(cast.map(({ name }) => name).filter((name) => roster.bearersOf(name).length === 0))
  const start: Stamp = { chapterId: null, source: 'author' }
  await addEntities(
    tx,
    workId,
    Array.from(missing, (name) => ({ name, type: 'character', stamp: start })),
  )

  const outlook = await Outlook.at(tx, workId, position, false)
  const facts: NewMemory<'facts'>[] = []
  for (const member of cast) {
    const [entity, subject] = [outlook.view.known.called(member.name), await outlook.subject(member.name, lens)]
    if (!entity || !subject) continue
    if (member.protagonist !== isProtagonist(entity)) {
      const role = member.protagonist ? 'protagonist' : null
      await tx.db.updateTable('entities').set({ role }).where('id', '=', entity.id).execute()
      rowChanged(tx, 'names', entity.id)
    }
    for (const key of stateKeys) {
      const field = outlook.view.catalog.field(subject.type, key)
      const held = valuesOf(subject, key)
      const given = [member[key] ?? held].flat().filter(Boolean)
      // A list is always set whole, or what earlier chapters add to it, once they are read, would come back.
      const stands = given.length === 0 ? held.length === 0 : field?.kind !== 'list' && held.at(-1) === given[0]
      if (!field?.editable || stands) continue
      const about = { ...subjectColumns(entity.id), field: key, stamp }
      if (given.length === 0) facts.push({ ...about, op: 'unset', value: null })
      for (const [at, text] of given.entries())
        facts.push({ ...about, op: at > 0 ? 'add' : 'set', value: await checkedValue(tx, workId, field, text) })
    }
  }
  await record(tx, workId, 'facts', facts)
}

async function recordThreads(tx: Tx, { workId, threads }: Page, position: number, stamp: Stamp): Promise<void> {
  const open = await boardAfter(tx, workId, position, true)
  for (const [words, { title, live }] of new Map(threads.map((each) => [wordsOnly(each.title), each]))) {
    const namesakes = open.filter((thread) => wordsOnly(thread.title) === words)
    if (live && namesakes.length === 0)
      await plantThread(tx, workId, { title, note: '', importance: 'major', entityIds: [] }, stamp)
    for (const { id } of live ? [] : namesakes)
      await addStep(tx, workId, { threadId: id, step: 'closed', note: '' }, stamp)
  }
}

/** The author's page is stamped at the end of the last finished chapter, so it holds whatever is read later. */
export async function confirmStanding(store: Store, page: Page): Promise<void> {
  const { workId } = page
  const latest = await latestFinished(store, workId)
  const last = latest.at(-1)
  if (!last) throw new FubiError('chapter_empty', 'No chapter is finished yet.')
  await confirmLowRisk(store, { workId, from: latest[0]?.position })
  await store.write(workId, async (tx) => {
    const { position } = (await orderOf(tx, workId)).get(last.id)
    const stamp: Stamp = { chapterId: last.id, source: 'author' }
    await recordCast(tx, page, position, stamp)
    await recordThreads(tx, page, position, stamp)
    await audit(tx, { workId, actor: 'author', action: 'standing.confirm', detail: { chapterId: last.id } })
  })
}
