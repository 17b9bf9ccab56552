import { sql } from 'kysely'
import type { Topic } from '@shared/contract/method'
import type { EntryHit } from '@shared/contract/search'
import { cachedByChapter } from '../../store/chapter-cache'
import { derived } from '../../store/derived'
import type { Session, Tx } from '../../store/store'
import { digestsOf } from '../kinds/digests/digests'
import { assertNameFree } from '../kinds/entities/entities'
import { indexNewNames } from '../kinds/entities/mentions'
import { rosterOf } from '../kinds/entities/roster'
import { catalogOf } from '../memory/schemas'
import { orderOf } from '../manuscript/order'
import { setChapterTitle, setVolumeTitle } from '../manuscript/titles'
import { rowChanged, type MemoryKind, type Row } from '../memory/stamps'
import { keptStanding } from '../memory/standing-cache'

/** One piece of text outside the manuscript. `id` and `part` tell it from the others of its source. */
export interface Entry {
  id: string
  part: string
  label: string
  text: string
  entityId?: string | null
  chapterId?: string | null
  locked?: boolean
}

export interface EntrySource {
  kind: EntryHit['kind']
  /** It may leave out the entries in which `test` finds nothing. Texts may be tested together, a line each. */
  read: (session: Session, workId: string, test: (text: string) => boolean) => Promise<readonly Entry[]>
  write: (tx: Tx, workId: string, entry: Entry, text: string) => Promise<void>
}

/** Sets the column that an entry's `part` names, in the row that its `id` does. */
export const inPlace =
  (table: string, topic: Topic): EntrySource['write'] =>
  async (tx, _, { id, part, chapterId }, text) => {
    await sql`UPDATE ${sql.table(table)} SET ${sql.ref(part)} = ${text} WHERE id = ${id}`.execute(tx.db)
    tx.changed(topic, chapterId ?? undefined)
  }

/** Plain columns of one kind of memory. The first is also the label of the others. */
function columns<Kind extends MemoryKind>(
  kind: EntrySource['kind'],
  table: Kind,
  topic: Topic,
  parts: (keyof Row<Kind> & string)[],
): EntrySource {
  const read: EntrySource['read'] = async (session, workId, test) =>
    (await keptStanding(session, workId, table))
      .filter((row) => parts.some((part) => test(String(row[part]))))
      .flatMap((row) => {
        const { id, chapterId } = row as Row<MemoryKind>
        const texts = parts.map((part) => String(row[part]))
        return parts.map((part, at) => ({
          id,
          chapterId,
          part,
          label: at > 0 ? (texts[0] ?? '') : '',
          text: texts[at] ?? '',
        }))
      })
  return { kind, read, write: inPlace(table, topic) }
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
    rowChanged(tx, 'names', entry.id)
    await indexNewNames(tx, workId, [name])
  },
}

const isFreeText = (kind: string): boolean => kind === 'text' || kind === 'list'

const factValues = cachedByChapter(['facts'], ({ db }, workId) =>
  db
    .selectFrom('facts')
    .select(['id', 'subject', 'entityId', 'chapterId', 'field', 'value'])
    .where((eb) => eb('workId', '=', workId).and('retractedAt', 'is', null))
    .orderBy('seq'),
)

/** Most chapters have no match, and one look at all their values tells. */
const allValuesOf = derived((rows: readonly { value: string | null }[]) => rows.map(({ value }) => value).join('\n'))

const facts: EntrySource = {
  kind: 'fact',
  async read(session, workId, test) {
    const [{ byId }, catalog] = [await rosterOf(session, workId), await catalogOf(session, workId)]
    const rows = []
    for (const own of (await factValues(session, workId)).values())
      if (test(allValuesOf(own))) rows.push(...own.filter(({ value }) => value && test(value)))
    return rows.flatMap(({ id, subject, entityId, chapterId, field: key, value }) => {
      const entity = byId.get(entityId ?? '')
      const field = catalog.field(entity?.type ?? subject, key)
      if (!value || !field?.searchable || !isFreeText(field.kind)) return []
      const label = `${entity?.name ?? catalog.label(subject)} · ${field.label}`
      return { id, part: 'value', label, text: value, entityId, chapterId, locked: !field.editable }
    })
  },
  write: inPlace('facts', 'facts'),
}

/** The typed fields of relations or events. */
function fieldValues(kind: 'relation' | 'event'): EntrySource {
  const table = `${kind}s` as const
  return {
    kind,
    async read(session, workId, test) {
      const [catalog, rows] = [await catalogOf(session, workId), await keptStanding(session, workId, table)]
      const matching = rows.filter(({ fieldValues }) => Object.values(fieldValues).some(test))
      return matching.flatMap(({ id, chapterId, type, fieldValues }) =>
        catalog.fieldsOf(type).flatMap(({ key: part, kind, label, searchable, editable }) => {
          const text = fieldValues[part]
          return text && searchable && isFreeText(kind) ? { id, chapterId, part, label, text, locked: !editable } : []
        }),
      )
    },
    async write(tx, _, { id, part }, text) {
      const merged = sql<string>`field_values || ${JSON.stringify({ [part]: text })}::jsonb`
      await tx.db.updateTable(table).set({ fieldValues: merged }).where('id', '=', id).execute()
      tx.changed(table)
    },
  }
}

const digests: EntrySource = {
  kind: 'digest',
  async read(session, workId, test) {
    const entries: Entry[] = []
    for (const [chapterId, digest] of await digestsOf(session, workId))
      if (digest && test(digest.text))
        entries.push({ id: digest.id, part: 'text', label: '', text: digest.text, chapterId })
    return entries
  },
  write: inPlace('digests', 'digests'),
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

export const bibleSources = {
  names,
  facts,
  relations: fieldValues('relation'),
  events: columns('event', 'events', 'events', ['title']),
  eventFields: fieldValues('event'),
  notes: columns('note', 'notes', 'notes', ['title', 'text']),
  threads: columns('thread', 'threads', 'threads', ['title', 'note', 'payoff']),
  steps: columns('thread', 'threadSteps', 'threads', ['note']),
  digests,
  titles,
  volumes,
}
