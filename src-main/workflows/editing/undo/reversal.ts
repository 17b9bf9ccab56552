import { sql } from 'kysely'
import { blocksOf } from '@shared/prose/document'
import { noChapter } from '../../../store/chapter-cache'
import type { Journal, RawRow, RowChange } from '../../../store/journal'
import { having, Obstacle, reverseRows } from '../../../store/reverse'
import type { Tx } from '../../../store/store'
import { recheckDigests } from '../../../story/kinds/digests/digests'
import { indexNewNames } from '../../../story/kinds/entities/mentions'
import { rosterOf, type Entity, type Roster } from '../../../story/kinds/entities/roster'
import { catalogOf } from '../../../story/memory/schemas'
import { recheckEvidence } from '../../../story/memory/evidence'
import { orderOf } from '../../../story/manuscript/order'
import { textOf } from '../../../story/manuscript/texts'
import { waitsForItself } from '../../../story/kinds/threads/threads'

// What the story asks of an undo beyond the database's own rules.

/** These follow the text and the order of chapters, or are ticks on a list that goes with its fact. */
const keptUp = /\.(chapter_id|evidence|place|updated_at)$|^digests\.(state|sampled_phrases)$|^checklist_items\.done$/
/** A window's bounds are tied to chapters as those come to exist. */
const isWindowBound = (column: string) => column.startsWith('due_')

/** Tables in which the newest row of an owner is the one that counts. */
const versioned: Record<string, { owner: string[]; order: string }> = {
  checks: { owner: ['candidate_id'], order: 'id' },
  digests: { owner: ['chapter_id', 'retracted_at'], order: 'seq' },
  plans: { owner: ['work_id', 'part', 'chapter_id', 'volume_id'], order: 'seq' },
  schemas: { owner: ['work_id', 'key'], order: 'version' },
  style_versions: { owner: ['work_id'], order: 'version' },
}

const exists = async ({ db }: Tx, table: string, where: ReturnType<typeof having>): Promise<boolean> =>
  (await sql`SELECT 1 FROM ${sql.id(table)} WHERE ${where} LIMIT 1`.execute(db)).rows.length > 0

async function isBlocked(tx: Tx, { table, before, after }: RowChange): Promise<boolean> {
  // A row that came back to a chapter which has left the book would not be seen again.
  if (!after) return exists(tx, 'chapters', sql`id = ${before?.chapter_id ?? null} AND trashed IS NOT NULL`)
  const { owner, order } = versioned[table] ?? {}
  if (!owner || !order || (before && table !== 'plans')) return false
  if (await exists(tx, table, sql`${having(after, owner)} AND ${sql.id(order)} > ${after[order]}`)) return true
  return table === 'plans' && exists(tx, 'decisions', sql`work_id = ${after.work_id} AND plan_id = ${after.id}`)
}

function isMergedIntoItself(roster: Roster, entity: Entity): boolean {
  const seen = new Set([entity.id])
  for (const id of seen) {
    const next = roster.byId.get(id)?.merge?.intoId
    if (next === entity.id) return true
    if (next) seen.add(next)
  }
  return false
}

/** A name that comes back must still be free, and is found in the text again. */
async function restoreName(tx: Tx, { table, before }: { table: string; before: RawRow }): Promise<boolean> {
  const workId = String(before.work_id)
  const roster = await rosterOf(tx, workId)
  const entity = roster.byId.get(String(before.entity_id ?? before.id))
  if (!entity) return true
  const own = table === 'entities' ? [entity, ...entity.aliases].map(({ name }) => name) : []
  const names = table === 'aliases' ? [String(before.name)] : own
  await indexNewNames(tx, workId, names)
  const taken = names.some((name) => roster.bearersOf(name).some((bearer) => bearer.entity !== entity))
  return !taken && !isMergedIntoItself(roster, entity)
}

async function isTypeStillUsed(tx: Tx, type: RawRow): Promise<boolean> {
  if ((await catalogOf(tx, String(type.work_id))).get(String(type.key))) return false
  for (const table of ['entities', 'relations', 'events', 'schemas']) {
    const column = sql.id(table === 'schemas' ? 'parent' : 'type')
    if (await exists(tx, table, sql`work_id = ${type.work_id} AND ${column} = ${type.key}`)) return true
  }
  return false
}

/** Whether the story is sound with this change undone. */
async function isSoundAfter(tx: Tx, { table, before, after }: RowChange): Promise<boolean> {
  if (!before) return table !== 'schemas' || !after || !(await isTypeStillUsed(tx, after))
  if (table === 'threads') return !(await waitsForItself(tx, String(before.work_id), String(before.id)))
  const returns = before.retracted_at === null && after?.retracted_at !== null
  return returns && ['entities', 'aliases', 'merges'].includes(table) ? restoreName(tx, { table, before }) : true
}

/** What has come back is held against its chapter's text, which may have been edited meanwhile. */
async function recheck(tx: Tx, workId: string, chapterId: string): Promise<void> {
  if (!(await orderOf(tx, workId)).has(chapterId)) return
  const { doc, plain } = await textOf(tx, { workId, chapterId })
  await recheckEvidence(tx, chapterId, blocksOf(doc))
  await recheckDigests(tx, chapterId, plain)
}

/** Undoes all that a journal holds, or throws an `Obstacle`. */
export async function reverseAct(tx: Tx, journal: Journal): Promise<void> {
  const added = new Set(journal.statements.flat().flatMap(({ table, before }) => (before ? [] : table)))
  const reversed = await reverseRows(tx, journal, {
    isKeptUp: (table, column) => keptUp.test(`${table}.${column}`) || (added.has(table) && isWindowBound(column)),
    isBlocked: (change) => isBlocked(tx, change),
  })
  // The act's own changes name the chapters to read again, unless a row has moved since or a chapter is gone.
  const astray =
    added.has('chapters') || reversed.some(({ after, found }) => after && after.chapter_id !== found.chapter_id)
  for (const { topic, chapterId, rowId } of journal.changes) {
    if (astray) tx.changed(topic)
    else tx.changed(topic, chapterId, rowId)
  }
  for (const { found } of reversed.filter(({ table, before }) => table === 'facts' && !before))
    tx.changed('facts', (found.chapter_id as string | null) ?? noChapter, String(found.entity_id ?? found.subject))
  for (const change of reversed) if (!(await isSoundAfter(tx, change))) throw new Obstacle(change.table, change.found)

  const quoting = reversed.filter(
    ({ table, before }) => before && (before.evidence || before.quote || table === 'digests'),
  )
  const chapters = new Map(quoting.map(({ found }) => [found.chapter_id, found.work_id]))
  for (const [chapterId, workId] of chapters)
    if (typeof chapterId === 'string') await recheck(tx, String(workId), chapterId)
}
