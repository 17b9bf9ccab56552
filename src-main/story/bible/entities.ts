import type { HandlersOf } from '@shared/contract'
import { found, FubiError } from '@shared/errors'
import { audited } from '../../ledger/audited'
import type { Store, Tx } from '../../store/store'
import { authorsStamp } from '../evidence'
import { record, stampColumns, type NewMemory, type Stamp } from '../stamps'
import { indexNewNames } from './mentions'
import { rosterOf, type Entity, type Roster } from './roster'
import { ensureType } from './schemas'

export function assertNameFree(roster: Roster, name: string): void {
  if (roster.bearersOf(name)[0]?.entity.name !== name) return
  throw new FubiError('name_taken', `The bible already has "${name}".`, { name })
}

/** Adds entities whose names are free, and finds them in the text. */
export async function addEntities(
  tx: Tx,
  workId: string,
  entities: readonly NewMemory<'entities'>[],
): Promise<string[]> {
  const ids = await record(tx, workId, 'entities', entities)
  const names = entities.map(({ name }) => name)
  await indexNewNames(tx, workId, names)
  return ids
}

/** Changes the chapter from which an entity is known. */
export async function restamp(tx: Tx, entityId: string, stamp: Stamp): Promise<void> {
  await tx.db.updateTable('entities').set(stampColumns(stamp)).where('id', '=', entityId).execute()
  tx.changed('names')
}

export async function mergeEntity(tx: Tx, workId: string, merge: NewMemory<'merges'>): Promise<void> {
  const roster = await rosterOf(tx, workId)
  const mask = roster.get(merge.entityId)
  if (mask.merge) throw new FubiError('invalid_input', `"${mask.name}" is already merged into another entry.`)
  for (
    let face: Entity | undefined = roster.get(merge.intoId);
    face;
    face = roster.byId.get(face.merge?.intoId ?? '')
  ) {
    if (face === mask) throw new FubiError('circular', `"${mask.name}" cannot be merged into itself.`)
  }
  await record(tx, workId, 'merges', [merge])
}

export function entityHandlers(
  store: Store,
): Omit<HandlersOf<'entities'>, 'entities.rename' | 'entities.previewRename'> {
  return {
    'entities.create': audited(store, 'entity.create', async (tx, { workId, name, role, since, ...entity }) => {
      const type = await ensureType(tx, workId, 'entity', entity.type)
      assertNameFree(await rosterOf(tx, workId), name)
      const [id] = await addEntities(tx, workId, [{ name, role, type, stamp: await authorsStamp(tx, workId, since) }])
      return { id: found(id, 'entity') }
    }),

    'entities.update': audited(store, 'entity.update', async (tx, { workId, entityId, role, since, ...entity }) => {
      const { chapterId } = (await rosterOf(tx, workId)).get(entityId)
      const type = await ensureType(tx, workId, 'entity', entity.type)
      await tx.db.updateTable('entities').set({ type, role }).where('id', '=', entityId).execute()
      if (since !== chapterId) await restamp(tx, entityId, await authorsStamp(tx, workId, since))
      tx.changed('names')
    }),

    'entities.addAlias': audited(store, 'entity.alias', async (tx, { workId, entityId, name, since }) => {
      const roster = await rosterOf(tx, workId)
      if (roster.bearersOf(name).length > 0)
        throw new FubiError('name_taken', `"${name}" is already somebody's name.`, { name })
      await record(tx, workId, 'aliases', [
        { entityId: roster.get(entityId).id, name, stamp: await authorsStamp(tx, workId, since) },
      ])
      await indexNewNames(tx, workId, [name])
    }),

    'entities.merge': audited(store, 'entity.merge', async (tx, { workId, entityId, intoId, since }) =>
      mergeEntity(tx, workId, { entityId, intoId, stamp: await authorsStamp(tx, workId, since) }),
    ),
  }
}
