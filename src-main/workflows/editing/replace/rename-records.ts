import { sql, type RawBuilder } from 'kysely'
import { groupBy } from '@shared/group-by'
import type { Tx } from '../../../store/store'
import type { Entry } from '../../../story/kinds/kind'
import { orderOf } from '../../../story/manuscript/order'
import { bibleSources, inPlace, memoryTexts, type EntrySource } from '../../../story/search/entries'
import { outlineSources } from '../../../story/search/outline-entries'

// All that a work keeps beside its text, where the author or a model may have written a name. That is more than a
// search finds: hidden fields, what is retracted, what waits for a ruling. An entry has the key that a search gives it.

export interface EntryChange {
  source: EntrySource
  entry: Entry
  text: string
}

/** Which rows to read: those that hold some words, or those with these ids. */
type Wanted = { words: string } | { ids: readonly string[] }

interface Table {
  table: string
  columns: readonly string[]
  id?: string
  /** Its rows are of no one chapter. */
  ofWork?: boolean
  where?: RawBuilder<boolean>
}

/** A name can be in thousands of rows, so these are written together. */
interface RecordSource extends EntrySource {
  writeAll: (tx: Tx, changes: readonly Omit<EntryChange, 'source'>[]) => Promise<void>
}

function rowsOf<Value>(
  { table, columns, id = 'id', ofWork, where = sql`true` }: Table,
  wanted: Wanted,
  workId: string,
) {
  // A straight quote also finds curly ones.
  const holds = (column: string, words: string) =>
    sql`${sql.ref(column)}::text LIKE ${`%${words.replace(/[\\%_"]/g, '%').replaceAll("'", '_')}%`}`
  const isWanted =
    'ids' in wanted
      ? sql`${sql.ref(id)} = ANY (${wanted.ids})`
      : sql.join(
          columns.map((column) => holds(column, wanted.words)),
          sql` OR `,
        )
  return sql<{ id: string; chapterId: string | null } & Record<string, Value | null>>`
    SELECT ${sql.ref(id)} AS id, ${ofWork ? null : sql`chapter_id`} AS chapter_id, ${sql.join(columns.map((column) => sql.ref(column)))}
    FROM ${sql.table(table)} WHERE work_id = ${workId} AND ${where} AND (${isWanted})`
}

function sourceOf(
  kind: EntrySource['kind'],
  read: EntrySource['read'],
  writeAll: RecordSource['writeAll'],
): RecordSource {
  return { kind, read, writeAll, write: (tx, _, entry, text) => writeAll(tx, [{ entry, text }]) }
}

/** An entry for each column of text. */
const prose = (kind: EntrySource['kind'], table: Table, wanted: Wanted) =>
  sourceOf(
    kind,
    async ({ db }, workId) =>
      (await rowsOf<string>(table, wanted, workId).execute(db)).rows.flatMap((row) =>
        table.columns.map((part) => ({ id: row.id, chapterId: row.chapterId, part, label: '', text: row[part] ?? '' })),
      ),
    async (tx, changes) => {
      for (const [part, own] of groupBy(changes, ({ entry }) => entry.part)) {
        const [ids, texts] = [own.map(({ entry }) => entry.id), own.map(({ text }) => text)]
        await sql`
          UPDATE ${sql.table(table.table)} own SET ${sql.ref(part)} = new.text
          FROM unnest(${ids}::text[], ${texts}::text[]) AS new (id, text)
          WHERE own.id = new.id AND own.id = ANY (${ids})`.execute(tx.db)
      }
    },
  )

/** The strings in a JSON value, each with the keys that lead to it. */
function stringsIn(value: unknown, path: string[] = []): { path: string[]; text: string }[] {
  if (typeof value === 'string') return [{ path, text: value }]
  return Object.entries(value ?? {}).flatMap(([key, each]) => stringsIn(each, [...path, key]))
}

/** An entry for each string in one column of JSON whose key `isProse`. Its part is its path, a key to a line. */
function json(kind: EntrySource['kind'], table: Table, wanted: Wanted, isProse: (key: string) => boolean = () => true) {
  const [column = ''] = table.columns
  return sourceOf(
    kind,
    async ({ db }, workId) =>
      (await rowsOf<unknown>(table, wanted, workId).execute(db)).rows.flatMap(({ id, chapterId, [column]: value }) =>
        stringsIn(value).flatMap(({ path, text }) =>
          isProse(path.at(-1) ?? '') ? { id, chapterId, part: path.join('\n'), label: '', text } : [],
        ),
      ),
    async (tx, changes) => {
      for (const { entry, text } of changes) {
        await sql`
          UPDATE ${sql.table(table.table)}
          SET ${sql.ref(column)} = jsonb_set(${sql.ref(column)}::jsonb, ${entry.part.split('\n')}, to_jsonb(${text}::text))
          WHERE ${sql.ref(table.id ?? 'id')} = ${entry.id}`.execute(tx.db)
      }
    },
  )
}

/** A new name is no new plan, so a chapter's present version is changed where it stands. */
const plans: EntrySource = {
  ...outlineSources.plans,
  async write(tx, workId, entry, text) {
    const { chapterId, part } = entry
    if (!chapterId) return outlineSources.plans.write(tx, workId, entry, text)
    await sql`
      UPDATE plans SET text = ${text}
      WHERE id = (SELECT id FROM plans WHERE chapter_id = ${chapterId} AND part = ${part} ORDER BY seq DESC LIMIT 1)
    `.execute(tx.db)
  },
}

/** The titles of the chapters that are out of the book too. */
const titles: EntrySource = {
  ...bibleSources.titles,
  async read(session, workId, test) {
    const away = session.db.selectFrom('chapters').select(['id', 'title']).where('workId', '=', workId)
    const rows = await away.where('sortKey', 'is', null).execute()
    return [
      ...(await bibleSources.titles.read(session, workId, test)),
      ...rows.map(({ id, title: text }) => ({ id, chapterId: id, part: 'title', label: '', text })),
    ]
  },
  async write(tx, workId, entry, text) {
    const inBook = (await orderOf(tx, workId)).has(entry.id)
    return (inBook ? bibleSources.titles.write : inPlace('chapters'))(tx, workId, entry, text)
  },
}

/** The keys of a proposal that hold no prose. */
const codeWords = new Set('kind op field type entityType step importance threadId code basis part role'.split(' '))
const isNoCode = (key: string) => !codeWords.has(key)

export function recordSources(wanted: Wanted): Record<string, EntrySource> {
  const brief = ['viewpoint', 'hook', 'withhold', 'stopAt']
  return {
    names: bibleSources.names,
    ...Object.fromEntries(
      memoryTexts.map(({ name, kind, holding, ...table }) => [
        name,
        (holding === 'prose' ? prose : json)(kind, table, wanted),
      ]),
    ),
    titles,
    volumes: bibleSources.volumes,
    plans,
    draftNotes: prose('outline', { table: 'draftNotes', columns: ['text'] }, wanted),
    briefs: prose('outline', { table: 'briefs', columns: brief }, wanted),
    rules: prose('note', { table: 'rules', columns: ['text'] }, wanted),
    dismissals: prose('note', { table: 'dismissals', columns: ['about', 'quote'] }, wanted),
    proposals: json(
      'fact',
      {
        table: 'proposals',
        columns: ['change'],
        where: sql`state IN ('pending', 'declined')`,
      },
      wanted,
      isNoCode,
    ),
    // The briefs that undoing a split or a merge would put back.
    edits: json(
      'outline',
      { table: 'edits', columns: ['undoing'], ofWork: true, where: sql`kind IN ('split', 'merge')` },
      wanted,
      (key) => brief.includes(key.replace('_at', 'At')),
    ),
    // The text that undoing an accept would put back.
    accepts: json(
      'note',
      { table: 'accepts', id: 'decisionId', columns: ['replaced'], ofWork: true },
      wanted,
      (key) => key === 'text',
    ),
  }
}

export async function writeEntries(tx: Tx, workId: string, changes: readonly EntryChange[]): Promise<void> {
  for (const [source, own] of groupBy(changes, (change) => change.source as EntrySource & Partial<RecordSource>)) {
    if (source.writeAll) await source.writeAll(tx, own)
    else for (const { entry, text } of own) await source.write(tx, workId, entry, text)
  }
}
