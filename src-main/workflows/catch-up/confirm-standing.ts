import type { Args } from '@shared/contract'
import { FubiError } from '@shared/errors'
import { wordsOnly } from '@shared/prose/quotes'
import { audit } from '../../ledger/audit'
import { recordRuling } from '../../ledger/decisions'
import { newId } from '../../store/ids'
import type { Store, Tx } from '../../store/store'
import { addEntities, restamp, setRole } from '../../story/kinds/entities/entities'
import { subjectColumns } from '../../story/kinds/facts/fact-log'
import { checkedValue } from '../../story/kinds/facts/facts'
import { isProtagonist, rosterAfter } from '../../story/kinds/entities/roster'
import { setCraftSettings } from '../../story/craft-settings'
import { storyKey } from '../../story/kinds/proposed'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import { record, type NewMemory, type Stamp } from '../../story/memory/stamps'
import { boardAfter } from '../../story/kinds/threads/board'
import { addStep, plantThread } from '../../story/kinds/threads/threads'
import { confirmLowRisk, isStaleIn } from '../proposals/confirm-many'
import { confirmUnder, decline } from '../proposals/rulings'
import { ProjectedMemory } from '../proposals/projected-memory'
import type { ChapterProposal } from '../proposals/proposals'
import { waitingOf } from '../proposals/waiting'
import { heldIn, latestFinished, stateKeys, stateLens } from './standing'

type Page = Args<'catchUp.confirm'>

/** The end of the last finished chapter. */
interface Point {
  position: number
  stamp: Stamp
}

/** One field of one person, as the page has it. */
interface Cell {
  name: string
  key: (typeof stateKeys)[number]
  values: string[]
  /** The author has typed it. */
  given: boolean
  /** What was read for it, from memory or from what waits. */
  read: { value: string; proposal?: ChapterProposal }[]
}

/** The page's cells, less those that are left out and would now show a grave proposal that the author has not seen. */
async function cellsOf(tx: Tx, { workId, cast, seen }: Page, { position }: Point): Promise<Cell[]> {
  const memory = await ProjectedMemory.before(tx, workId, position + 1)
  const waiting = new Map([...(await waitingOf(tx, workId)).byChapter.values()].flat().map((row) => [row.id, row]))
  const isUnseen = (row?: ChapterProposal) => row && row.risk !== 'low' && seen && !seen.includes(row.id)
  const cells: Cell[] = []
  for (const member of cast) {
    const subject = await memory.subject(member.name, stateLens)
    for (const key of stateKeys) {
      const all = heldIn(subject, key).map(({ value, factId }) => ({ value, proposal: waiting.get(factId) }))
      const read = all.filter(({ proposal }) => !isUnseen(proposal))
      const values = [member[key] ?? read.map(({ value }) => value)].flat().filter(Boolean)
      const given = member[key] !== undefined
      if (given || read.length === all.length) cells.push({ name: member.name, key, values, given, read })
    }
  }
  return cells
}

/** The waiting plantings of the threads that the page lists, and the plain closings of open ones that it does not. */
async function threadProposals(tx: Tx, { workId, threads }: Page, { position }: Point): Promise<ChapterProposal[]> {
  const order = await orderOf(tx, workId)
  const listed = new Set(threads.map(({ title }) => wordsOnly(title)))
  const open = new Set((await boardAfter(tx, workId, position, true)).map(({ title }) => wordsOnly(title)))
  return (await waitingOf(tx, workId)).about(storyKey).filter(({ change, risk, chapterId }) => {
    if ((change.kind !== 'thread' && change.kind !== 'step') || order.positionOf(chapterId) > position) return false
    const title = wordsOnly(change.title)
    if (change.kind === 'thread') return listed.has(title) && !open.has(title)
    return change.step === 'closed' && risk === 'low' && open.has(title) && !listed.has(title)
  })
}

/** What the page shows of waiting proposals enters memory at its own chapter, with its quote. */
async function ruleOnShown(tx: Tx, page: Page, cells: readonly Cell[], point: Point): Promise<void> {
  const { workId } = page
  const shown = (kept: boolean) =>
    cells.flatMap(({ values, read }) =>
      read.flatMap(({ value, proposal }) => (proposal && values.includes(value) === kept ? proposal : [])),
    )
  const kept = [...new Set([...shown(true), ...(await threadProposals(tx, page, point))])]
  const texts = await textsInMemory(tx, workId, [...new Set(kept.map(({ chapterId }) => chapterId))])
  const proved = kept.filter((row) => !isStaleIn(texts, row))
  if (proved.length > 0)
    await confirmUnder(tx, workId, proved, await recordRuling(tx, 'confirm', { workId, subjectId: newId('batch') }))
  // A plain one that the page overrules may have been true in its own chapter, and so goes on waiting.
  const overruled = shown(false).filter(({ risk }) => risk !== 'low')
  await decline(tx, workId, [...overruled, ...kept.filter((row) => !proved.includes(row))])
}

async function recordCast(tx: Tx, { workId, cast }: Page, { position, stamp }: Point): Promise<void> {
  const before = await rosterAfter(tx, workId, position)
  const missing = new Set<string>()
  for (const { name } of cast.filter((member) => !before.called(member.name))) {
    const later = before.roster.bearersOf(name)[0]?.entity
    if (later && later.name !== name) throw new FubiError('name_taken', `The bible already has "${name}".`, { name })
    if (later) await restamp(tx, later.id, stamp)
    else missing.add(name)
  }
  const start: Stamp = { chapterId: null, source: 'author' }
  await addEntities(
    tx,
    workId,
    Array.from(missing, (name) => ({ name, type: 'character', stamp: start })),
  )

  const known = await rosterAfter(tx, workId, position)
  for (const { name, protagonist } of cast) {
    const entity = known.called(name)
    if (!entity || protagonist === known.selvesOf(entity).some(isProtagonist)) continue
    for (const { id } of protagonist ? [entity] : known.selvesOf(entity).filter(isProtagonist))
      await setRole(tx, id, protagonist ? 'protagonist' : null)
  }
  if (cast.length === 0) return
  await setCraftSettings(tx, workId, { leadsChosen: true })
}

/** Records each cell that memory does not hold as the page has it. */
async function recordCells(tx: Tx, workId: string, cells: readonly Cell[], { position, stamp }: Point): Promise<void> {
  const memory = await ProjectedMemory.at(tx, workId, position, false)
  const facts: NewMemory<'facts'>[] = []
  for (const { name, key, values, given, read } of cells) {
    const [entity, subject] = [memory.view.known.called(name), await memory.subject(name, stateLens)]
    const field = subject && memory.view.catalog.field(subject.type, key)
    if (!entity || !field) continue
    const held = heldIn(subject, key).map(({ value }) => value)
    const agrees = held.length === values.length && values.every((value) => held.includes(value))
    // What is typed must also overrule what waits, and in a list what earlier chapters add to it once they are read.
    const overrules =
      read.some(({ value }) => !values.includes(value)) || (given && field.kind === 'list' && values.length > 0)
    if (agrees && !(overrules && field.editable)) continue
    if (!field.editable)
      throw new FubiError('field_locked', `"${field.label}" is not editable.`, { field: field.label })
    const about = { ...subjectColumns(entity.id), field: key, stamp }
    if (values.length === 0) facts.push({ ...about, op: 'unset', value: null })
    for (const [at, text] of values.entries())
      facts.push({ ...about, op: at > 0 ? 'add' : 'set', value: await checkedValue(tx, workId, field, text) })
  }
  await record(tx, workId, 'facts', facts)
}

async function recordThreads(tx: Tx, { workId, threads }: Page, { position, stamp }: Point): Promise<void> {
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
    const point: Point = { position, stamp: { chapterId: last.id, source: 'author' } }
    const cells = await cellsOf(tx, page, point)
    await ruleOnShown(tx, page, cells, point)
    await recordCast(tx, page, point)
    await recordCells(tx, workId, cells, point)
    await recordThreads(tx, page, point)
    await audit(tx, { workId, actor: 'author', action: 'standing.confirm', detail: { chapterId: last.id } })
  })
}
