import { roleNamed } from '@shared/bible/built-in-types'
import type { SuggestedOf } from '@shared/contract/suggestions'
import { FubiError } from '@shared/errors'
import type { Tx } from '../../../store/store'
import { addEntities, setRole } from '../../../story/kinds/entities/entities'
import { subjectColumns } from '../../../story/kinds/facts/fact-log'
import { checkedValue } from '../../../story/kinds/facts/facts'
import { indexNewNames } from '../../../story/kinds/entities/mentions'
import { relationsAt } from '../../../story/kinds/relations/relations'
import { rosterAsOf, rosterOf, type Entity } from '../../../story/kinds/entities/roster'
import { catalogOf, ensureType } from '../../../story/memory/schemas'
import { everything, viewOf } from '../../../story/kinds/facts/view'
import { orderOf } from '../../../story/manuscript/order'
import { record, type NewMemory, type Stamp } from '../../../story/memory/stamps'
import { lastFinished } from './suggestions'

export interface Ruled {
  item: SuggestedOf<'entity'>
  decisionId: string | null
}

async function factsOf(tx: Tx, workId: string, entity: Entity, { item }: Ruled, stamp: Stamp, frontier: string | null) {
  const view = await viewOf(tx, workId, await rosterAsOf(tx, { workId }))
  const [card] = await view.cards([entity], everything)
  const held = (key: string) => card?.fields.find(({ field }) => field === key)?.values.map(({ value }) => value) ?? []
  const about = { ...subjectColumns(entity.id), stamp }
  const facts: NewMemory<'facts'>[] = []
  const described: string[] = []
  const asides: string[] = []
  for (const fact of item.facts.filter(({ value }) => value)) {
    const field = view.catalog.field(entity.type, fact.field)
    if (field && !field.editable)
      throw new FubiError('field_locked', `"${field.label}" is not editable.`, { field: field.label })
    // What is meant for a hidden field must not end up in the description.
    const refused = (error: unknown) => (field?.sent && !field.plan ? undefined : Promise.reject(error as Error))
    const value = field && (await checkedValue(tx, workId, field, fact.value).catch(refused))
    if (!field || !value) asides.push(`${field?.label ?? fact.field}: ${fact.value}`)
    else if (field.key === 'description') described.push(value)
    else if (field.key === 'status' && value !== 'alive' && !held('status').includes(value))
      facts.push({ ...about, field: 'status', op: 'set', value, stamp: { ...stamp, chapterId: frontier } })
    else if (!held(field.key).includes(value))
      facts.push({ ...about, field: field.key, op: field.kind === 'list' ? 'add' : 'set', value })
  }
  const value = [...(described.length > 0 ? described : held('description')), ...asides].join('\n')
  if (value && value !== held('description')[0]) facts.push({ ...about, field: 'description', op: 'set', value })
  return facts
}

/**
 * A new entry is there from the start. What is added to an old one, and a death, holds from the last finished chapter
 * on, so that no earlier prompt has it. `earlier` were confirmed before, and may have relations to these.
 */
export async function enterEntities(tx: Tx, workId: string, ruled: readonly Ruled[], earlier: readonly Ruled[]) {
  if (ruled.length === 0) return
  const before = await rosterOf(tx, workId)
  const fresh = new Map<string, NewMemory<'entities'>>()
  for (const { item, decisionId } of ruled) {
    const { name, role } = item
    if (before.bearersOf(name).length > 0 || fresh.has(name)) continue
    const type = await ensureType(tx, workId, 'entity', item.type)
    fresh.set(name, {
      name,
      type,
      role: role && roleNamed(role),
      stamp: { chapterId: null, source: 'author', decisionId },
    })
  }
  if (fresh.size > 0) await addEntities(tx, workId, [...fresh.values()])

  const known = await rosterAsOf(tx, { workId })
  const frontier = lastFinished(await orderOf(tx, workId))?.id ?? null
  const stampOf = ({ decisionId }: Ruled, ...parties: Entity[]): Stamp => {
    const chapterId = parties.every(({ name }) => fresh.has(name)) ? null : frontier
    return { chapterId, source: 'author', decisionId }
  }
  const aliases = new Map<string, NewMemory<'aliases'>>()
  for (const each of ruled) {
    const entity = known.called(each.item.name)
    if (!entity) throw new FubiError('name_taken', `The trash has "${each.item.name}".`, { name: each.item.name })
    const stamp = stampOf(each, entity)
    await record(tx, workId, 'facts', await factsOf(tx, workId, entity, each, stamp, frontier))
    if (each.item.role && !entity.role) await setRole(tx, entity.id, roleNamed(each.item.role))
    for (const name of each.item.aliases.filter((alias) => known.roster.bearersOf(alias).length === 0))
      aliases.set(name, { entityId: entity.id, name, stamp })
  }
  await record(tx, workId, 'aliases', [...aliases.values()])
  if (aliases.size > 0) await indexNewNames(tx, workId, [...aliases.keys()])

  for (const each of [...earlier, ...ruled]) {
    for (const relation of each.item.relations) {
      const [from, to] = [known.called(each.item.name), known.called(relation.to)]
      if (!from || !to || from === to || (earlier.includes(each) && !fresh.has(to.name))) continue
      const label = (await catalogOf(tx, workId)).label(relation.type)
      const running = await relationsAt(tx, workId, known, [from])
      if (running.some((other) => other.to.id === to.id && other.typeLabel === label && other.until === null)) continue
      const type = await ensureType(tx, workId, 'relation', relation.type)
      const stamp = stampOf(each, from, to)
      await record(tx, workId, 'relations', [
        { fromId: from.id, toId: to.id, type, ended: false, fieldValues: '{}', stamp },
      ])
    }
  }
}
