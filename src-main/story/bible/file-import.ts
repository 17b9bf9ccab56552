import { isDeepStrictEqual } from 'node:util'
import type { Output } from '@shared/contract'
import type { BibleFile, FileFact } from '@shared/contract/bible-file'
import { invalid } from '@shared/errors'
import type { Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { record, standing, type MemoryKind, type NewMemory, type Row } from '../memory/stamps'
import { addStep, plantThread, setNeeds } from '../kinds/threads/threads'
import { mergeEntity } from '../kinds/entities/entities'
import { subjectColumns } from '../kinds/facts/fact-log'
import { checkedValue } from '../kinds/facts/facts'
import { FileReader } from '../kinds/file-reader'
import { indexNewNames } from '../kinds/entities/mentions'
import { rosterOf, type Roster } from '../kinds/entities/roster'
import { catalogOf, ensureType, readValues, saveType } from '../memory/schemas'

/** Records the entries that the work does not have: a file that is imported again adds nothing. */
async function recordNew<Kind extends MemoryKind>(
  { tx, workId }: FileReader,
  kind: Kind,
  columns: (keyof Row<Kind> & keyof NewMemory<Kind>)[],
  entries: NewMemory<Kind>[],
): Promise<number> {
  const keyOf = (entry: Row<Kind> | NewMemory<Kind>, chapterId: string | null) =>
    JSON.stringify([chapterId, ...columns.map((column) => entry[column])])
  const had = new Set((await standing(tx, workId, kind)).map((row) => keyOf(row, (row as Row<MemoryKind>).chapterId)))
  const fresh = entries.filter((entry) => !had.has(keyOf(entry, entry.stamp.chapterId)))
  return (await record(tx, workId, kind, fresh)).length
}

function idIn(roster: Roster, name: string): string {
  const [bearer] = roster.bearersOf(name)
  if (bearer) return bearer.entity.id
  throw invalid('unknown_name', `The file names "${name}", who is not in the bible.`, { name })
}

async function importTypes({ tx, workId }: FileReader, types: BibleFile['types']): Promise<void> {
  const depth = (key: string | null, limit = types.length): number =>
    limit > 0 && key ? 1 + depth(types.find((type) => type.key === key)?.parent ?? null, limit - 1) : 0
  const filled = await tx.db.selectFrom('facts').select('field').distinct().where('workId', '=', workId).execute()
  for (const type of types.toSorted((a, b) => depth(a.key) - depth(b.key))) {
    const catalog = await catalogOf(tx, workId)
    const had = catalog.get(type.key)
    // A file cannot turn a secret that the work holds into something that is sent.
    const isSecret = (key: string) =>
      catalog.field(type.key, key)?.sent === false && filled.some(({ field }) => field === key)
    const given = type.fields.map((field) => (isSecret(field.key) ? { ...field, sent: false } : field))
    const fields = [...new Map([...(had?.fields ?? []), ...given].map((field) => [field.key, field])).values()]
    if (!isDeepStrictEqual(fields, had?.fields)) await saveType(tx, workId, { ...type, fields })
  }
}

async function importEntities(reader: FileReader, entities: BibleFile['entities']): Promise<number> {
  const { tx, workId } = reader
  const before = await rosterOf(tx, workId)
  const fresh = new Map<string, NewMemory<'entities'>>()
  for (const { name, role, since, type } of entities) {
    if (fresh.has(name) || before.bearersOf(name)[0]?.entity.name === name) continue
    fresh.set(name, { name, role, type: await ensureType(tx, workId, 'entity', type), stamp: reader.since(since) })
  }
  await record(tx, workId, 'entities', [...fresh.values()])

  const roster = await rosterOf(tx, workId)
  const aliases = entities.flatMap((entity) =>
    entity.aliases
      .map((alias) => (typeof alias === 'string' ? { name: alias, since: undefined } : alias))
      .map(({ name, since }) => ({ entityId: idIn(roster, entity.name), name, stamp: reader.since(since) })),
  )
  await recordNew(reader, 'aliases', ['entityId', 'name'], aliases)
  const names = [...fresh.keys(), ...aliases.map(({ name }) => name)].filter(
    (name) => before.bearersOf(name).length === 0,
  )
  await indexNewNames(tx, workId, names)

  for (const { name, role, sameAs } of entities) {
    const { id: entityId, merge, role: hadRole } = roster.get(idIn(roster, name))
    if (role && !hadRole) await tx.db.updateTable('entities').set({ role }).where('id', '=', entityId).execute()
    if (sameAs && !merge)
      await mergeEntity(tx, workId, { entityId, intoId: idIn(roster, sameAs.name), stamp: reader.since(sameAs.since) })
  }
  tx.changed('names')
  return fresh.size
}

/** Those whom the file names without listing them, and the work lacks. They are added as characters. */
async function unlisted({ tx, workId, warnings, counts }: FileReader, file: BibleFile): Promise<BibleFile['entities']> {
  const roster = await rosterOf(tx, workId)
  const listed = new Set(
    file.entities.flatMap(({ name, aliases }) => [
      name,
      ...aliases.map((alias) => (typeof alias === 'string' ? alias : alias.name)),
    ]),
  )
  const named = [
    ...file.relations.flatMap(({ from, to }) => [from, to]),
    ...[...file.events, ...file.threads].flatMap(({ entities }) => entities),
  ]
  const missing = [...new Set(named)].filter((name) => !listed.has(name) && roster.bearersOf(name).length === 0)
  counts.unlisted = missing.length
  warnings.push(...missing.map((name) => `"${name}" is named but not listed, and was added as a character.`))
  return missing.map((name) => ({ name, type: 'character', aliases: [], facts: [] }))
}

async function readFact(
  reader: FileReader,
  subject: string,
  type: string,
  fact: FileFact,
): Promise<NewMemory<'facts'>[]> {
  const given = [fact.value ?? []].flat().map(String).filter(Boolean)
  const field = await reader.field(type, fact.field, given, Array.isArray(fact.value) || fact.op === 'add')
  const common = {
    ...subjectColumns(subject),
    field: field.key,
    canon: fact.canon,
    stamp: await reader.quoted(fact.chapter, fact.quote),
  }
  const facts: NewMemory<'facts'>[] = given.length === 0 ? [{ ...common, op: 'unset', value: null }] : []
  for (const [at, text] of given.entries()) {
    const op = fact.op === 'unset' ? 'unset' : at > 0 ? 'add' : (fact.op ?? 'set')
    facts.push({ ...common, op, value: await checkedValue(reader.tx, reader.workId, field, text) })
  }
  return facts
}

async function readTyped(
  reader: FileReader,
  root: 'relation' | 'event',
  word: string,
  values: Record<string, string> = {},
) {
  const type = await ensureType(reader.tx, reader.workId, root, word)
  const byKey: Record<string, string> = {}
  for (const [field, value] of Object.entries(values)) byKey[(await reader.field(type, field, [value])).key] = value
  return { type, fieldValues: JSON.stringify(readValues(await catalogOf(reader.tx, reader.workId), type, byKey)) }
}

async function importThreads(reader: FileReader, roster: Roster, threads: BibleFile['threads']): Promise<number> {
  const { tx, workId } = reader
  const had = await standing(tx, workId, 'threads')
  const ids = new Map(had.map(({ title, id }) => [title, id]))
  const planted = new Map<string, string[]>()
  for (const { planted: position, quote, entities, steps, needs, ...thread } of threads) {
    const stamp = await reader.quoted(position, quote)
    if (had.some(({ title, chapterId }) => title === thread.title && chapterId === stamp.chapterId)) continue
    const { id: threadId } = await plantThread(
      tx,
      workId,
      { ...thread, entityIds: entities.map((name) => idIn(roster, name)) },
      stamp,
    )
    ids.set(thread.title, threadId)
    planted.set(threadId, needs)
    for (const { chapter, note, closes, abandons, postponesTo: due, ...rest } of steps) {
      const step = closes ? 'closed' : abandons ? 'abandoned' : due ? 'postponed' : 'touched'
      await addStep(
        tx,
        workId,
        { threadId, step, note, due: step === 'postponed' ? due : undefined },
        await reader.quoted(chapter, rest.quote),
      )
    }
  }
  for (const [threadId, titles] of planted) {
    const missing = titles.find((title) => !ids.has(title))
    if (missing)
      throw invalid('unknown_name', `The file names the thread "${missing}", which the work lacks.`, { name: missing })
    const needs = titles.flatMap((title) => ids.get(title) ?? [])
    if (needs.length > 0) await setNeeds(tx, workId, threadId, needs)
  }
  return planted.size
}

/** Adds to a work what a bible file has and the work does not. */
export async function importBible(tx: Tx, workId: string, file: BibleFile): Promise<Output<'bible.import'>> {
  const reader = new FileReader(tx, workId, await orderOf(tx, workId))
  await importTypes(reader, file.types)
  const entities = await importEntities(reader, [...file.entities, ...(await unlisted(reader, file))])
  const roster = await rosterOf(tx, workId)

  const facts: NewMemory<'facts'>[] = []
  for (const entity of file.entities) {
    const { id, type } = roster.get(idIn(roster, entity.name))
    for (const fact of entity.facts) facts.push(...(await readFact(reader, id, type, fact)))
  }
  for (const fact of file.work) facts.push(...(await readFact(reader, 'work', 'work', fact)))
  for (const fact of file.chapters) facts.push(...(await readFact(reader, 'chapter', 'chapter', fact)))
  const factCount = await recordNew(reader, 'facts', ['subject', 'entityId', 'field', 'op', 'value'], facts)

  const relations: NewMemory<'relations'>[] = []
  for (const { from, to, type, since, until, quote, values } of file.relations) {
    const relation = {
      fromId: idIn(roster, from),
      toId: idIn(roster, to),
      ...(await readTyped(reader, 'relation', type, values)),
    }
    if (relation.fromId === relation.toId) throw invalid('relation_to_itself', `The file relates "${from}" to itself.`)
    relations.push({ ...relation, ended: false, stamp: await reader.quoted(since, quote) })
    if (until) relations.push({ ...relation, ended: true, stamp: reader.since(until) })
  }
  await recordNew(reader, 'relations', ['fromId', 'toId', 'type', 'ended'], relations)

  const events: NewMemory<'events'>[] = []
  for (const { title, type, chapter, quote, entities: names, values } of file.events) {
    const entityIds = names.map((name) => idIn(roster, name))
    events.push({
      title,
      entityIds,
      ...(await readTyped(reader, 'event', type, values)),
      stamp: await reader.quoted(chapter, quote),
    })
  }
  await recordNew(reader, 'events', ['title'], events)

  const notes = file.notes.map(({ chapter, ...note }) => ({ ...note, stamp: reader.since(chapter) }))
  await recordNew(reader, 'notes', ['title', 'text'], notes)
  return {
    entities,
    facts: factCount,
    threads: await importThreads(reader, roster, file.threads),
    ...reader.counts,
    warnings: reader.warnings,
  }
}
