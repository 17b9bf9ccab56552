import type { Args } from '@shared/contract'
import type { Suggested } from '@shared/contract/suggestions'
import { found, misuse } from '@shared/errors'
import type { Tx } from '../../store/store'
import { rosterOf } from '../../story/kinds/entities/roster'
import { assertFits } from '../../story/outline/versions'
import { suggestionRows } from './batches'
import { isFromChapter, type SuggestionRow } from './proposals'
import { chosenRows } from './rulings'

const store = ({ db }: Tx, id: string, item: Suggested) =>
  db
    .updateTable('proposals')
    .set({ change: JSON.stringify(item) })
    .where('id', '=', id)
    .execute()

/** The item with a new name wherever it refers to an entry by the old one. Its prose stays as it is. */
function referringTo<Item extends Suggested>(item: Item, old: string, name: string): Item {
  const renamed = (given: string) => (given === old ? name : given)
  switch (item.kind) {
    case 'entity':
      return {
        ...item,
        facts: item.facts.map((fact) => ({ ...fact, value: renamed(fact.value) })),
        relations: item.relations.map((relation) => ({ ...relation, to: renamed(relation.to) })),
      }
    case 'thread':
      return { ...item, entities: item.entities.map(renamed) }
    case 'plan':
      return { ...item, introduces: item.introduces.map((each) => referringTo(each, old, name)) }
    case 'rule':
      return item
  }
}

/**
 * The others of its batch meant this entry by its old name, and so did later batches unless the bible has that name.
 * Those that have been taken are changed too, since their relations are made when this one is.
 */
async function followRename(tx: Tx, { workId, batchId }: SuggestionRow, old: string, name: string): Promise<void> {
  const inBible = (await rosterOf(tx, workId)).bearersOf(old).length > 0
  const rows = await suggestionRows(tx, workId)
    .where((eb) => (inBible ? eb('batchId', '=', batchId) : eb('batchId', '=', batchId).or('state', '=', 'pending')))
    .execute()
  const namesakes = rows.filter(
    ({ change: item, state }) => item.kind === 'entity' && item.name === old && state !== 'declined',
  )
  for (const { id, change: item, batchId: own } of rows) {
    if (namesakes.some((namesake) => namesake.batchId === own || own !== batchId)) continue
    const renamed = referringTo(item, old, name)
    if (JSON.stringify(renamed) !== JSON.stringify(item)) await store(tx, id, renamed)
  }
}

export async function revise(tx: Tx, { workId, suggestionId, item }: Args<'suggestions.revise'>): Promise<void> {
  const row = found((await chosenRows(tx, { workId, ids: [suggestionId] }))[0], 'suggestion')
  if (isFromChapter(row)) throw misuse('What was read from a chapter is changed in the bible, once it is confirmed.')
  const { change: old } = row
  const kindOf = (each: Suggested) => (each.kind === 'plan' ? each.part : each.kind)
  if (kindOf(old) !== kindOf(item)) throw misuse('A suggestion keeps its kind.')
  if (item.kind === 'plan') assertFits(item.part, item.text)
  await store(tx, suggestionId, item)
  if (old.kind === 'entity' && item.kind === 'entity' && old.name !== item.name)
    await followRename(tx, row, old.name, item.name)
}
