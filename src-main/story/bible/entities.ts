import { newId } from '../../store/ids'
import { inBatches, type Tx } from '../../store/store'
import { stampColumns, type Stamp } from '../evidence'
import { indexNewNames } from './mentions'
import type { Entity } from './roster'

export interface NewEntity extends Pick<Entity, 'name' | 'type'>, Partial<Pick<Entity, 'role' | 'aliases'>> {
  stamp: Stamp
}

/** Adds entities whose names are free, and finds them in the text. */
export async function addEntities(tx: Tx, workId: string, entities: readonly NewEntity[]): Promise<void> {
  if (entities.length === 0) return
  const made = entities.map(({ aliases = [], stamp, ...entity }) => {
    const id = newId('entity')
    return {
      row: { id, workId, ...entity, ...stampColumns(stamp) },
      aliases: aliases.map((alias) => ({ workId, entityId: id, ...alias })),
    }
  })
  const rows = made.map(({ row }) => row)
  const aliases = made.flatMap((entity) => entity.aliases)
  for (const batch of inBatches(rows)) await tx.db.insertInto('entities').values(batch).execute()
  for (const batch of inBatches(aliases)) {
    await tx.db
      .insertInto('aliases')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
  tx.changed('names')
  const names = [...rows, ...aliases].map(({ name }) => name)
  await indexNewNames(tx, workId, names)
}

/** Makes an entity known from an earlier chapter than it was. */
export async function introduceEarlier(tx: Tx, entityId: string, stamp: Stamp): Promise<void> {
  await tx.db.updateTable('entities').set(stampColumns(stamp)).where('id', '=', entityId).execute()
  tx.changed('names')
}
