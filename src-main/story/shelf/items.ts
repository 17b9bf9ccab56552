import { usualBinding, type Binding, type ShelfItem } from '@shared/contract/shelf'
import { found } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import type { Language } from '@shared/prose/text'
import { audit } from '../../ledger/audit'
import { hashOf, newId } from '../../store/ids'
import { inBatches, type Session, type Tx } from '../../store/store'
import { workOf } from '../manuscript/works'

export interface Reference extends Pick<ShelfItem, 'title' | 'kind'> {
  language: Language
  length: number
  sections: { heading: string; front: boolean; text: string }[]
}

const itemById = async ({ db }: Session, id: string) =>
  found(await db.selectFrom('shelfItems').selectAll().where('id', '=', id).executeTakeFirst(), 'reference')

/** The active version of each reference that is bound to a work. It is never cached, so unbinding holds at once. */
export const boundTo = ({ db }: Session, workId: string) =>
  db
    .selectFrom('shelfBindings as b')
    .innerJoin('shelfItems as i', 'i.id', 'b.itemId')
    .innerJoin('shelfVersions as v', (join) => join.onRef('v.itemId', '=', 'i.id').on('v.active', '=', true))
    .select(['i.id as itemId', 'i.title', 'i.kind', 'v.id as versionId', 'v.language', 'shown', 'searchable', 'sent'])
    .where('b.workId', '=', workId)
    .where('i.removed', '=', false)
    .orderBy('i.id')

export async function listShelf(session: Session, workId: string): Promise<ShelfItem[]> {
  const { db } = session
  const items = await db.selectFrom('shelfItems').selectAll().where('removed', '=', false).orderBy('id').execute()
  const bound = await boundTo(session, workId).execute()
  const versions = await db
    .selectFrom('shelfVersions as v')
    .innerJoin('shelfSections as s', 's.versionId', 'v.id')
    .select(['itemId', 'version', 'active', 'language', 'length', 'createdAt'])
    .select((eb) => eb.fn.countAll<number>().filterWhere('front', '=', false).as('sections'))
    .groupBy('v.id')
    .orderBy('version', 'desc')
    .execute()
  const byItem = groupBy(versions, ({ itemId }) => itemId)
  return items.map(({ id, title, kind }) => {
    const flags = bound.find(({ itemId }) => itemId === id)
    const binding = flags ? { shown: flags.shown, searchable: flags.searchable, sent: flags.sent } : null
    return { id, title, kind, binding, versions: (byItem.get(id) ?? []).map(({ itemId, ...version }) => version) }
  })
}

export async function activateVersion(tx: Tx, itemId: string, version: number): Promise<void> {
  const versions = tx.db.updateTable('shelfVersions').where('itemId', '=', itemId)
  await versions.set({ active: false }).execute()
  found(
    await versions.set({ active: true }).where('version', '=', version).returning('id').executeTakeFirst(),
    'version',
  )
}

export async function setRemoved(tx: Tx, itemId: string, removed: boolean): Promise<void> {
  await itemById(tx, itemId)
  await tx.db.updateTable('shelfItems').set({ removed }).where('id', '=', itemId).execute()
  await audit(tx, { workId: null, actor: 'author', action: 'shelf.remove', detail: { itemId, removed } })
}

export async function bind(tx: Tx, workId: string, itemId: string, binding: Binding | null): Promise<void> {
  await workOf(tx, workId)
  await itemById(tx, itemId)
  await tx.db
    .deleteFrom('shelfBindings')
    .where((eb) => eb.and({ workId, itemId }))
    .execute()
  if (binding)
    await tx.db
      .insertInto('shelfBindings')
      .values({ workId, itemId, ...binding })
      .execute()
  await audit(tx, { workId, actor: 'author', action: 'shelf.bind', detail: { itemId, binding } })
}

async function addVersion(tx: Tx, itemId: string, hash: string, { language, length, sections }: Reference) {
  const earlier = await tx.db.selectFrom('shelfVersions').select('id').where('itemId', '=', itemId).execute()
  const [id, version] = [newId('edition'), earlier.length + 1]
  await tx.db.insertInto('shelfVersions').values({ id, itemId, version, hash, language, length }).execute()
  const rows = sections.map((section, at) => ({ versionId: id, position: at + 1, ...section }))
  for (const batch of inBatches(rows, 100)) await tx.db.insertInto('shelfSections').values(batch).execute()
  return version
}

/** Puts a text on the shelf, or a new version of one. A text that is there already is not stored twice. */
export async function shelve(tx: Tx, reference: Reference, into: { itemId?: string; workId?: string }) {
  const { title, kind, sections } = reference
  const hash = hashOf(sections.map(({ heading, text }) => hashOf(`${heading}\n${text}`)).join())
  const twins = tx.db.selectFrom('shelfVersions').select(['itemId', 'version']).where('hash', '=', hash)
  const twin = await (into.itemId ? twins.where('itemId', '=', into.itemId) : twins).executeTakeFirst()
  const id = into.itemId ? (await itemById(tx, into.itemId)).id : (twin?.itemId ?? newId('reference'))
  await tx.db
    .insertInto('shelfItems')
    .values({ id, title, kind })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ removed: false, ...(kind === 'note' && { title }) }))
    .execute()
  const version = twin?.version ?? (await addVersion(tx, id, hash, reference))
  // An old file that is imported again for another work must not roll back the works that read a newer one.
  if (!twin || into.itemId) await activateVersion(tx, id, version)
  const { workId } = into
  if (workId && !(await boundTo(tx, workId).where('i.id', '=', id).executeTakeFirst()))
    await bind(tx, workId, id, usualBinding)
  return { id, version, known: twin !== undefined }
}
