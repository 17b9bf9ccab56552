import type { MemoryChange } from '@shared/contract/proposals'
import type { SuggestedOf } from '@shared/contract/suggestions'
import { found, FubiError } from '@shared/errors'
import type { Tx } from '../../store/store'
import { rosterAsOf, type Entity } from '../../story/kinds/entities/roster'
import { checkedValue } from '../../story/kinds/facts/facts'
import { everything, viewOf } from '../../story/kinds/facts/view'
import type { Stamped } from '../../story/kinds/proposed'
import { relationsAt } from '../../story/kinds/relations/relations'
import { catalogOf } from '../../story/memory/schemas'
import { lastFinished, suggestionRows } from './batches'
import { suggesting, type SuggestionRow } from './proposals'
import { writeChanges } from './write-memory'

// A suggested entry brings its other names, facts and relations along. Here they are unfolded into the changes that a
// chapter would propose one by one, and given to the same writer.

type Entry = SuggestedOf<'entity'>
type FactChange = Extract<MemoryChange, { kind: 'fact' }>

/** The facts that the entity lacks. What fits no field joins its description. */
async function newFacts(tx: Tx, workId: string, entity: Entity, entry: Entry): Promise<FactChange[]> {
  const view = await viewOf(tx, workId, await rosterAsOf(tx, { workId }))
  const [card] = await view.cards([entity], everything)
  const held = (key: string) => card?.fields.find(({ field }) => field === key)?.values.map(({ value }) => value) ?? []
  const factOf = (field: string, op: FactChange['op'], value: string): FactChange => ({
    ...{ kind: 'fact', entity: entity.name, entityType: entity.type, field, op, value },
    ...{ label: field, text: value, before: null },
  })
  const facts: FactChange[] = []
  const described: string[] = []
  const asides: string[] = []
  for (const fact of entry.facts.filter(({ value }) => value)) {
    const field = view.catalog.field(entity.type, fact.field)
    if (field && !field.editable)
      throw new FubiError('field_locked', `"${field.label}" is not editable.`, { field: field.label })
    // What is meant for a hidden field must not end up in the description.
    const refused = (error: unknown) => (field?.sent && !field.plan ? undefined : Promise.reject(error as Error))
    const value = field && (await checkedValue(tx, workId, field, fact.value).catch(refused))
    if (!field || !value) asides.push(`${field?.label ?? fact.field}: ${fact.value}`)
    else if (field.key === 'description') described.push(value)
    else if (!held(field.key).includes(value))
      facts.push(factOf(field.key, field.kind === 'list' ? 'add' : 'set', value))
  }
  const description = [...(described.length > 0 ? described : held('description')), ...asides].join('\n')
  if (description && description !== held('description')[0]) facts.push(factOf('description', 'set', description))
  return facts
}

async function areRelated(tx: Tx, workId: string, from: Entity, to: Entity, type: string): Promise<boolean> {
  const label = (await catalogOf(tx, workId)).label(type)
  const relations = await relationsAt(tx, workId, await rosterAsOf(tx, { workId }), [from])
  return relations.some((other) => other.to.id === to.id && other.typeLabel === label && other.until === null)
}

/**
 * A new entry is there from the start. What is added to an old one, and a death, holds from the last finished chapter
 * on, so that no earlier prompt has it.
 */
export async function writeEntries(tx: Tx, workId: string, rows: readonly SuggestionRow<Entry>[]): Promise<void> {
  if (rows.length === 0) return
  const before = await rosterAsOf(tx, { workId })
  const isNew = (name: string) => before.roster.bearersOf(name).length === 0
  for (const { name } of rows.map(({ change }) => change))
    if (!isNew(name) && !before.called(name)) throw new FubiError('name_taken', `The trash has "${name}".`, { name })

  const stamped = ({ decisionId }: SuggestionRow, change: MemoryChange, fromStart: boolean): Stamped => {
    const chapterId = (fromStart ? undefined : lastFinished(before.order))?.id ?? null
    return { change, position: before.position, stamp: { chapterId, source: 'author', decisionId } }
  }
  const write = (changes: Stamped[]) => writeChanges(tx, workId, changes)
  const aliasesOf = (row: SuggestionRow<Entry>) => {
    const { name: entity, type: entityType, aliases } = row.change
    return aliases.filter(isNew).map((name) => stamped(row, { kind: 'alias', name, entity, entityType }, isNew(entity)))
  }
  await write([...rows.map((row) => stamped(row, row.change, true)), ...rows.flatMap(aliasesOf)])

  const known = await rosterAsOf(tx, { workId })
  for (const row of rows) {
    const entity = found(known.called(row.change.name), 'entity')
    const isFate = ({ field, value }: FactChange) => field === 'status' && value !== 'alive'
    const facts = await newFacts(tx, workId, entity, row.change)
    await write(facts.map((fact) => stamped(row, fact, isNew(entity.name) && !isFate(fact))))
  }

  // One of the same batch that was confirmed earlier may have a relation to one that is new now.
  const confirmed = await suggestionRows(tx, workId)
    .where('batchId', 'in', [...new Set(rows.map(({ batchId }) => batchId))])
    .where('state', '=', 'confirmed')
    .execute()
  for (const row of suggesting('entity', confirmed)) {
    const isEarlier = !rows.some(({ id }) => id === row.id)
    for (const { to: name, type } of row.change.relations) {
      const [from, to] = [known.called(row.change.name), known.called(name)]
      if (!from || !to || from === to || (isEarlier && !isNew(to.name))) continue
      if (await areRelated(tx, workId, from, to, type)) continue
      const change = { kind: 'relation', from: from.name, to: to.name, type, ended: false } as const
      await write([stamped(row, change, isNew(from.name) && isNew(to.name))])
    }
  }
}
