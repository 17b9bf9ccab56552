import type { BibleFile } from '@shared/contract/bible'
import { FubiError } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import { isListField } from '@shared/vocabulary'
import { audit } from '../../ledger/audit'
import type { Tx } from '../../store/store'
import { evidenceFor, type Stamp } from '../evidence'
import { orderOf } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import { addStep, plantThread } from '../threads/threads'
import { addEntities } from './entities'
import { addFacts, type NewFact } from './facts'
import { rosterOf } from './roster'

/** Adds a bible file's entities and threads to a work. */
export async function importBible(tx: Tx, workId: string, { entities, threads }: BibleFile): Promise<void> {
  const order = await orderOf(tx, workId)
  function chapterAt(position: number): string {
    const chapter = order.at(position)
    if (chapter) return chapter.id
    throw new FubiError('invalid_input', `The bible names chapter ${position}; the book has ${order.chapters.length}.`)
  }
  const since = (position?: number) => (position ? chapterAt(position) : null)
  async function stampAt(position?: number, quote?: string): Promise<Stamp> {
    const chapterId = since(position)
    if (!chapterId || !quote) return { chapterId, source: 'import' }
    const { doc } = await textOf(tx, { workId, chapterId })
    return { chapterId, source: 'import', evidence: evidenceFor(blocksOf(doc), quote) }
  }

  const taken = new Set((await rosterOf(tx, workId)).entities.map(({ name }) => name))
  for (const { name } of entities) {
    if (taken.has(name)) throw new FubiError('name_taken', `The bible already has "${name}".`, { name })
    taken.add(name)
  }
  await addEntities(
    tx,
    workId,
    entities.map(({ name, type, role, aliases, ...entity }) => ({
      ...{ name, type, role },
      aliases: aliases
        .map((alias) => (typeof alias === 'string' ? { name: alias, since: undefined } : alias))
        .map((alias) => ({ name: alias.name, chapterId: since(alias.since) })),
      stamp: { chapterId: since(entity.since), source: 'import' },
    })),
  )

  const roster = await rosterOf(tx, workId)
  function idOf(name: string): string {
    const [bearer] = roster.bearersOf(name)
    if (bearer) return bearer.entity.id
    throw new FubiError('invalid_input', `A thread names "${name}", who is not in the bible.`)
  }
  const facts: NewFact[] = []
  for (const entity of entities) {
    for (const { field, value, chapter, quote } of entity.facts) {
      const op = isListField(field) ? 'add' : 'set'
      facts.push({ entityId: idOf(entity.name), field, op, value, stamp: await stampAt(chapter, quote) })
    }
  }
  await addFacts(tx, workId, facts)

  for (const { planted, quote, entities: names, steps, ...thread } of threads) {
    const { id } = await plantThread(
      tx,
      workId,
      { ...thread, entityIds: names.map(idOf) },
      await stampAt(planted, quote),
    )
    for (const { chapter, note, closes } of steps) {
      const step = { threadId: id, kind: closes ? ('closed' as const) : ('touched' as const), note }
      await addStep(tx, workId, step, { chapterId: chapterAt(chapter), source: 'import' })
    }
  }
  const detail = { entities: entities.length, threads: threads.length }
  await audit(tx, { workId, actor: 'author', action: 'bible.import', detail })
}
