import type { HandlersOf } from '@shared/contract'
import { found, FubiError, invalid } from '@shared/errors'
import { audited } from '../../../ledger/audited'
import type { Store, Tx } from '../../../store/store'
import { authorsStamp } from '../../memory/evidence'
import { record, setRetracted, stampColumns, type NewMemory, type Stamp } from '../../memory/stamps'
import { factLogs } from '../facts/fact-log'
import { indexNewNames } from './mentions'
import { rosterOf, type Entity, type Roster } from './roster'
import { catalogOf, ensureType } from '../../memory/schemas'
import { recordFirstValues } from '../facts/facts'

/** A name is taken when another entity bears it, as its own or as an alias. */
export function assertNameFree(roster: Roster, name: string, forId?: string): void {
  if (roster.bearersOf(name).every(({ entity }) => entity.id === forId && entity.name !== name)) return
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
}

export async function setRole(tx: Tx, entityId: string, role: string | null): Promise<void> {
  await tx.db.updateTable('entities').set({ role }).where('id', '=', entityId).execute()
}

export async function mergeEntity(tx: Tx, workId: string, merge: NewMemory<'merges'>): Promise<void> {
  const roster = await rosterOf(tx, workId)
  const mask = roster.get(merge.entityId)
  if (mask.merge)
    throw invalid('already_merged', `"${mask.name}" is already merged into another entry.`, { name: mask.name })
  for (
    let face: Entity | undefined = roster.get(merge.intoId);
    face;
    face = roster.byId.get(face.merge?.intoId ?? '')
  ) {
    if (face === mask) throw new FubiError('circular', `"${mask.name}" cannot be merged into itself.`)
  }
  await record(tx, workId, 'merges', [merge])
}

/** A change of type must not send or export what was recorded while it was hidden. */
async function assertKeepsSecrets(tx: Tx, workId: string, entityId: string, from: string, to: string): Promise<void> {
  const catalog = await catalogOf(tx, workId)
  for (const key of from === to ? [] : ((await factLogs(tx, workId, [entityId])).get(entityId)?.keys() ?? [])) {
    const [was, now] = [catalog.field(from, key), catalog.field(to, key)]
    if (!was || !now || ((was.sent || !now.sent) && (was.exported || !now.exported))) continue
    const details = { field: was.label, type: catalog.label(to) }
    throw new FubiError(
      'would_reveal',
      `"${details.field}" is hidden now, but not in the type "${details.type}". Hide it there too, or remove its facts.`,
      details,
    )
  }
}

export async function retypeEntity(tx: Tx, workId: string, entityId: string, word: string): Promise<void> {
  const type = await ensureType(tx, workId, 'entity', word)
  await assertKeepsSecrets(tx, workId, entityId, (await rosterOf(tx, workId)).get(entityId).type, type)
  await tx.db.updateTable('entities').set({ type }).where('id', '=', entityId).execute()
}

async function partAlias(tx: Tx, workId: string, aliasId: string): Promise<void> {
  const [row] = await setRetracted(tx, workId, [aliasId], true)
  found(row?.kind === 'aliases' ? row : undefined, 'alias')
}

export function entityHandlers(
  store: Store,
): Omit<HandlersOf<'entities'>, 'entities.rename' | 'entities.previewRename'> {
  return {
    'entities.create': audited(
      store,
      'entity.create',
      async (tx, { workId, name, role, since, values, aliasId, ...entity }) => {
        const type = await ensureType(tx, workId, 'entity', entity.type)
        if (aliasId) await partAlias(tx, workId, aliasId)
        assertNameFree(await rosterOf(tx, workId), name)
        const stamp = await authorsStamp(tx, workId, since)
        const id = found((await addEntities(tx, workId, [{ name, role, type, stamp }]))[0], 'entity')
        if (!aliasId) await recordFirstValues(tx, workId, { id, type, stamp }, values)
        return { id }
      },
    ),

    'entities.update': audited(store, 'entity.update', async (tx, { workId, entityId, role, since, ...entity }) => {
      const { chapterId } = (await rosterOf(tx, workId)).get(entityId)
      await retypeEntity(tx, workId, entityId, entity.type)
      await setRole(tx, entityId, role)
      if (since !== undefined && since !== chapterId) await restamp(tx, entityId, await authorsStamp(tx, workId, since))
    }),

    'entities.addAlias': audited(store, 'entity.alias', async (tx, { workId, entityId, name, since }) => {
      const roster = await rosterOf(tx, workId)
      assertNameFree(roster, name)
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
