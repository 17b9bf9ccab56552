import type { BibleFile } from '@shared/contract/bible-file'
import { groupBy } from '@shared/group-by'
import { ensureType } from '../../memory/schemas'
import { record, type NewMemory } from '../../memory/stamps'
import { factLine, fileFactsOf } from '../facts/file'
import type { FileReader } from '../file'
import type { Filed } from '../kind'
import { mergeEntity, setRole } from './entities'
import { indexNewNames } from './mentions'
import { rosterOf } from './roster'

export const aliasesIn = ({ aliases }: BibleFile['entities'][number]) =>
  aliases.map((alias) => (typeof alias === 'string' ? { name: alias, since: undefined } : alias))

async function importEntities(reader: FileReader, { entities }: BibleFile): Promise<number> {
  const { tx, workId } = reader
  const before = await rosterOf(tx, workId)
  const fresh = new Map<string, NewMemory<'entities'>>()
  for (const { name, role, since, type } of entities) {
    if (fresh.has(name) || before.bearersOf(name)[0]?.entity.name === name) continue
    fresh.set(name, { name, role, type: await ensureType(tx, workId, 'entity', type), stamp: reader.since(since) })
  }
  await record(tx, workId, 'entities', [...fresh.values()])

  const called = await reader.entities()
  const aliases = entities.flatMap((entity) =>
    aliasesIn(entity).map(({ name, since }) => ({
      entityId: called(entity.name).id,
      name,
      stamp: reader.since(since),
    })),
  )
  await reader.recordNew('aliases', ['entityId', 'name'], aliases)
  const names = [...fresh.keys(), ...aliases.map(({ name }) => name)].filter(
    (name) => before.bearersOf(name).length === 0,
  )
  await indexNewNames(tx, workId, names)

  for (const { name, role, sameAs } of entities) {
    const { id: entityId, merge, role: hadRole } = called(name)
    if (role && !hadRole) await setRole(tx, entityId, role)
    if (sameAs && !merge)
      await mergeEntity(tx, workId, { entityId, intoId: called(sameAs.name).id, stamp: reader.since(sameAs.since) })
  }
  return fresh.size
}

/** A file lists each entity with its aliases, its merge and its facts. */
export const file: Filed<'entities'> = {
  async export(writer) {
    const { known } = writer
    const factsOf = await fileFactsOf(writer)
    const entities = known
      .where(() => true)
      .map((entity) => {
        const { id, name, type, role, merge } = entity
        const face = merge && known.reached(merge) && writer.nameOf(merge.intoId)
        return {
          ...{ name, type, role: role ?? undefined, since: writer.at(entity) },
          aliases: entity.aliases
            .filter((alias) => known.reached(alias))
            .map((alias) => (alias.chapterId ? { name: alias.name, since: writer.at(alias) } : alias.name)),
          sameAs: face ? { name: face, since: writer.at(merge) } : undefined,
          facts: factsOf(id, type),
        }
      })
    return { entities }
  },
  import: importEntities,
  namesIn: () => [],
  page: ({ entities }, page) =>
    Array.from(
      groupBy(entities, ({ type }) => type),
      ([type, own]) => ({
        title: page.catalog.label(type),
        parts: own.map((entity) => {
          const { name, since, sameAs, facts } = entity
          const aliases = aliasesIn(entity).map((alias) => page.dated(alias.name, alias.since))
          return {
            title: page.dated(name, since),
            lines: [
              page.labelled(page.say('又称', 'also called'), aliases.join(', ')),
              sameAs && page.dated(page.labelled(page.say('其实是', 'turns out to be'), sameAs.name), sameAs.since),
              ...facts.map((fact) => factLine(page, type, fact)),
            ],
          }
        }),
      }),
    ),
}
