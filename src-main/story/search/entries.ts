import { sql } from 'kysely'
import { isFreeText } from '@shared/bible/schema'
import { memoryKinds } from '@shared/contract/memory-kinds'
import type { EntryHit } from '@shared/contract/search'
import type { Session, Tx } from '../../store/store'
import { allKinds, columnsOf, kindOf } from '../kinds'
import { assertNameFree } from '../kinds/entities/entities'
import { indexNewNames } from '../kinds/entities/mentions'
import { rosterOf } from '../kinds/entities/roster'
import type { Entry } from '../kinds/kind'
import { orderOf } from '../manuscript/order'
import { setChapterTitle, setVolumeTitle } from '../manuscript/titles'
import { catalogOf } from '../memory/schemas'
import type { MemoryKind } from '../memory/stamps'
import { keptStanding } from '../memory/standing-cache'

/** Where a search finds one sort of text outside the manuscript, and how a replacement changes it. */
export interface EntrySource {
  kind: EntryHit['kind']
  /** It may leave out the entries in which `test` finds nothing. Texts may be tested together, a line each. */
  read: (session: Session, workId: string, test: (text: string) => boolean) => Promise<readonly Entry[]>
  write: (tx: Tx, workId: string, entry: Entry, text: string) => Promise<void>
}

/** Sets the column that an entry's `part` names, in the row that its `id` does. */
export const inPlace =
  (table: string): EntrySource['write'] =>
  async (tx, _, { id, part }, text) => {
    await sql`UPDATE ${sql.table(table)} SET ${sql.ref(part)} = ${text} WHERE id = ${id}`.execute(tx.db)
  }

const names: EntrySource = {
  kind: 'entity',
  read: async (session, workId, test) =>
    [...(await rosterOf(session, workId)).byId.values()]
      .filter(({ name, aliases }) => test(name) || aliases.some((alias) => test(alias.name)))
      .flatMap(({ id: entityId, name: label, aliases }) =>
        [{ id: entityId, name: label }, ...aliases].map(({ id, name: text }) => ({
          id,
          part: 'name',
          label,
          text,
          entityId,
        })),
      ),
  async write(tx, workId, entry, name) {
    const own = entry.id === entry.entityId
    if (own) assertNameFree(await rosterOf(tx, workId), name, entry.id)
    await tx.db
      .updateTable(own ? 'entities' : 'aliases')
      .set({ name })
      .where('id', '=', entry.id)
      .execute()
    await indexNewNames(tx, workId, [name])
  },
}

const titles: EntrySource = {
  kind: 'title',
  read: async (session, workId, test) =>
    (await orderOf(session, workId)).chapters
      .filter(({ title }) => test(title))
      .map(({ id, title, status }) => ({
        id,
        part: 'title',
        label: '',
        text: title,
        chapterId: id,
        locked: status === 'published',
      })),
  write: (tx, workId, { id }, title) => setChapterTitle(tx, { workId, chapterId: id }, title),
}

const volumes: EntrySource = {
  kind: 'volume',
  read: async (session, workId) =>
    (await orderOf(session, workId)).chapters
      .filter(({ volumeId }, at, all) => volumeId !== all[at - 1]?.volumeId)
      .flatMap(({ id: chapterId, volumeId: id, volume: text }) =>
        id && text ? { id, part: 'title', label: '', text, chapterId } : [],
      ),
  write: (tx, workId, { id }, title) => setVolumeTitle(tx, workId, id, title),
}

/** The columns of one kind of memory that hold words: either prose, or the JSON of its fields. */
export interface MemoryText {
  name: string
  kind: EntrySource['kind']
  table: MemoryKind
  holding: 'prose' | 'fields'
  columns: string[]
}

/** The name of a source is part of its entries' keys, and authors' libraries hold keys with these. */
const storedNames: Record<string, string> = {
  threadSteps: 'steps',
  relationsFields: 'relations',
  eventsFields: 'eventFields',
}

export const memoryTexts = allKinds.flatMap(({ table }) =>
  (['prose', 'fields'] as const).flatMap((holding): MemoryText[] => {
    const [kind, columns] = [memoryKinds[table].foundAs, columnsOf(table, holding)]
    const name = holding === 'prose' ? table : `${table}Fields`
    return kind && columns.length > 0 ? [{ name: storedNames[name] ?? name, kind, table, holding, columns }] : []
  }),
)

/** An entry for each column of prose. The first column is also the label of the others. */
function proseSource({ kind, table, columns }: MemoryText): EntrySource {
  const read: EntrySource['read'] = async (session, workId, test) =>
    (await keptStanding(session, workId, table)).flatMap((row) => {
      const { id, chapterId } = row
      const texts = columns.map((part) => (row as unknown as Record<string, string | null>)[part] ?? '')
      if (!texts.some(test)) return []
      return columns.map((part, at) => ({
        id,
        chapterId,
        part,
        label: at > 0 ? (texts[0] ?? '') : '',
        text: texts[at] ?? '',
      }))
    })
  return { kind, read: kindOf(table).search ?? read, write: inPlace(table) }
}

/** An entry for each searchable field that holds free text. */
function fieldSource({ kind, table, columns: [column = ''] }: MemoryText): EntrySource {
  const [typeColumn = ''] = columnsOf(table, 'type')
  return {
    kind,
    async read(session, workId, test) {
      const catalog = await catalogOf(session, workId)
      return (await keptStanding(session, workId, table)).flatMap((row) => {
        const { id, chapterId } = row
        const own = row as Record<string, unknown>
        const values = own[column] as Record<string, string>
        if (!Object.values(values).some(test)) return []
        return catalog.fieldsOf(own[typeColumn] as string).flatMap((field) => {
          const { key: part, label, searchable, editable } = field
          const text = values[part]
          return text && searchable && isFreeText(field) ? { id, chapterId, part, label, text, locked: !editable } : []
        })
      })
    },
    async write(tx, _, { id, part }, text) {
      const merged = sql`${sql.ref(column)} || ${JSON.stringify({ [part]: text })}::jsonb`
      await sql`UPDATE ${sql.table(table)} SET ${sql.ref(column)} = ${merged} WHERE id = ${id}`.execute(tx.db)
    },
  }
}

export const bibleSources = {
  names,
  ...Object.fromEntries(
    memoryTexts.map((each) => [each.name, (each.holding === 'prose' ? proseSource : fieldSource)(each)]),
  ),
  titles,
  volumes,
}
