import { memoryKinds } from '@shared/contract/memory-kinds'
import type { MemoryChange } from '@shared/contract/proposals'
import { found } from '@shared/errors'
import type { MemoryKind } from '../memory/stamps'
import { beliefs } from './beliefs/kind'
import { digests } from './digests/kind'
import { aliases, entities, merges } from './entities/kind'
import { events } from './events/kind'
import { checklistItems, facts } from './facts/kind'
import type { Column, Kind } from './kind'
import { notes } from './notes/kind'
import type { Proposable } from './proposed'
import { relations } from './relations/kind'
import { threads, threadSteps } from './threads/kind'

/**
 * Every kind of memory, by its table. A table that inherits from `memories` does not compile without its line here.
 * They are stored and imported in this order, so each comes after those that it rests on.
 */
const kinds: { [Table in MemoryKind]: Kind<Table> } = {
  entities,
  aliases,
  merges,
  facts,
  relations,
  events,
  notes,
  threads,
  threadSteps,
  beliefs,
  digests,
  checklistItems,
}

export const kindOf = <Table extends MemoryKind>(table: Table): Kind<Table> => kinds[table]

export const isMemoryTable = (table: string): table is MemoryKind => Object.hasOwn(kinds, table)

export const allKinds = Object.keys(kinds)
  .filter(isMemoryTable)
  .map((table) => ({ table, ...kindOf(table) }))

/** By the `kind` of each change that a model can propose, in the order above. */
export const proposables = new Map(
  allKinds.flatMap(({ table, proposed }) =>
    memoryKinds[table].changes.map(({ shape }) => [shape.kind.value, proposed as Proposable<MemoryChange>] as const),
  ),
)

/** How the kind that a change is to deals with it. */
export const proposableOf = ({ kind }: MemoryChange): Proposable<MemoryChange> => found(proposables.get(kind), 'kind')

/** The names of a kind's columns that hold this. */
export const columnsOf = (table: MemoryKind, holding: Column): string[] =>
  Object.entries(kinds[table].columns).flatMap(([name, column]) => (column === holding ? name : []))

/** Every column that holds ids of other memory. */
export const references = allKinds.flatMap(({ table, columns }) =>
  Object.entries<Column>(columns).flatMap(([name, column]) =>
    typeof column === 'string'
      ? []
      : { table, name, isList: 'ids' in column, to: 'ids' in column ? column.ids : column.id },
  ),
)
