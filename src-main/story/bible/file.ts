import { isDeepStrictEqual } from 'node:util'
import type { Output } from '@shared/contract'
import type { BibleFile } from '@shared/contract/bible-file'
import { memoryKinds } from '@shared/contract/memory-kinds'
import type { Session, Tx } from '../../store/store'
import { allKinds, isMemoryTable, kindOf } from '../kinds'
import { aliasesIn } from '../kinds/entities/file'
import { rosterAsOf, rosterOf } from '../kinds/entities/roster'
import { FileReader, FileWriter, type PageWriter, type Section } from '../kinds/file'
import { orderOf } from '../manuscript/order'
import { catalogOf, saveType, typesOf } from '../memory/schemas'
import type { MemoryKind } from '../memory/stamps'

const inFileOrder = Object.keys(memoryKinds)
  .filter(isMemoryTable)
  .flatMap((table) => kindOf(table).file ?? [])

/** The bible as a file that `importBible` reads back, less what is in the trash and what is not flagged as exported. */
export async function exportBible(session: Session, workId: string): Promise<BibleFile> {
  const { types, catalog } = await typesOf(session, workId)
  const writer = new FileWriter(session, workId, catalog, (await rosterAsOf(session, { workId })).unmerged())
  const file = { types: types.filter(({ version }) => version > 0).map(({ version, ...type }) => type) }
  for (const part of inFileOrder) Object.assign(file, await part.export(writer))
  return file as BibleFile
}

/** A bible file as a page for people to read. */
export const sectionsOf = (file: BibleFile, page: PageWriter): Section[] =>
  inFileOrder.flatMap((part) => part.page(file, page))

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

/** Those whom the file names without listing them, and the work lacks. They are added as characters. */
async function unlisted({ tx, workId, warnings, counts }: FileReader, file: BibleFile): Promise<BibleFile['entities']> {
  const roster = await rosterOf(tx, workId)
  const listed = new Set(file.entities.flatMap((entity) => [entity, ...aliasesIn(entity)]).map(({ name }) => name))
  const named = inFileOrder.flatMap((part) => part.namesIn(file))
  const missing = [...new Set(named)].filter((name) => !listed.has(name) && roster.bearersOf(name).length === 0)
  counts.unlisted = missing.length
  warnings.push(...missing.map((name) => `"${name}" is named but not listed, and was added as a character.`))
  return missing.map((name) => ({ name, type: 'character', aliases: [], facts: [] }))
}

/** Adds to a work what a bible file has and the work does not. */
export async function importBible(tx: Tx, workId: string, given: BibleFile): Promise<Output<'bible.import'>> {
  const ownFields = new Set(given.types.flatMap(({ fields }) => fields.map(({ key }) => key)))
  const reader = new FileReader(tx, workId, await orderOf(tx, workId), ownFields)
  await importTypes(reader, given.types)
  const whole = { ...given, entities: [...given.entities, ...(await unlisted(reader, given))] }
  const added: Partial<Record<MemoryKind, number>> = {}
  for (const { table, file } of allKinds) added[table] = await file?.import(reader, whole)
  const { entities = 0, facts = 0, threads = 0 } = added
  return { entities, facts, threads, ...reader.counts, warnings: reader.warnings }
}
