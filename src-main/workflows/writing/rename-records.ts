import { sql } from 'kysely'
import type { Topic } from '@shared/contract/method'
import { rewriteWords, type Replacement } from '@shared/prose/rewrite'
import { jsonOrNull, type Tx } from '../../store/store'
import { workOf } from '../../story/manuscript/works'
import { memoryChanged, topicOf } from '../../story/stamps'

/** Finds an old name where it stands for itself, and puts the new one in its place. */
export interface Renamer {
  old: string
  find: (text: string) => Replacement[]
  apply: (text: string) => string
}

/** The columns, outside the text, where the author or a model may have written a name. Memory has its own topics. */
const prose: [table: string, columns: string[], topics?: Topic[]][] = [
  ['facts', ['value']],
  ['digests', ['text']],
  ['threads', ['title', 'note', 'payoff']],
  ['threadSteps', ['note']],
  ['events', ['title']],
  ['notes', ['title', 'text']],
  ['plans', ['text'], ['plans', 'outline']],
  ['draftNotes', ['text'], ['plans']],
  ['briefs', ['viewpoint', 'hook', 'withhold', 'stopAt'], ['briefs']],
  ['rules', ['text'], ['rules']],
  ['dismissals', ['about', 'quote'], ['review']],
  ['chapters', ['title'], ['chapters']],
]

/** The keys of a proposal or a suggestion that hold no prose. */
const codeWords = 'kind op field type entityType step importance threadId code basis part role'.split(' ')

const renamedJson = (value: object, { apply }: Renamer): string =>
  JSON.stringify(value, (key, each: unknown) =>
    typeof each === 'string' && !codeWords.includes(key) ? apply(each) : each,
  )

const holds = (column: string, words: string) => sql<boolean>`strpos(${sql.ref(column)}::text, ${words}) > 0`

async function renameInProse(tx: Tx, workId: string, { old, apply }: Renamer): Promise<void> {
  for (const [table, names, topics = []] of prose) {
    // Every table of `prose` has an id, a work and those columns of text, as `notes` has its own.
    const [from, columns] = [table as 'notes', names as 'text'[]]
    const rows = await tx.db
      .selectFrom(from)
      .select(['id', ...columns])
      .$if(table in topicOf, (query) => query.select(['kind', 'chapterId']))
      .where('workId', '=', workId)
      .where((eb) => eb.or(columns.map((column) => holds(column, old))))
      .$if(table === 'chapters', (query) => query.where('status' as 'text', '<>', 'published'))
      .execute()
    for (const row of rows) {
      const renamed = Object.fromEntries(columns.map((column) => [column, row[column] && apply(row[column])]))
      await tx.db.updateTable(from).set(renamed).where('id', '=', row.id).execute()
    }
    memoryChanged(
      tx,
      rows.flatMap(({ id, kind, chapterId = null }) => (kind ? { id, kind, chapterId } : [])),
    )
    if (rows.length > 0) for (const topic of topics) tx.changed(topic)
  }
}

async function renameInFields(tx: Tx, workId: string, { old, apply }: Renamer): Promise<void> {
  for (const table of ['relations', 'events'] as const) {
    const rows = await tx.db
      .selectFrom(table)
      .select(['id', 'kind', 'chapterId', 'fieldValues'])
      .where('workId', '=', workId)
      .where('fieldValues', '<>', sql<never>`'{}'`)
      .execute()
    const holding = rows.filter(({ fieldValues }) => Object.values(fieldValues).some((value) => value.includes(old)))
    for (const { id, fieldValues } of holding) {
      const renamed = Object.fromEntries(Object.entries(fieldValues).map(([key, value]) => [key, apply(value)]))
      await tx.db
        .updateTable(table)
        .set({ fieldValues: JSON.stringify(renamed) })
        .where('id', '=', id)
        .execute()
    }
    memoryChanged(tx, holding)
  }
}

/** What may yet enter the book: undecided proposals and suggestions, and the texts that undoing an accept would put back. */
async function renameWhatWaits(tx: Tx, workId: string, renamer: Renamer): Promise<void> {
  const { old, find, apply } = renamer
  const proposals = await tx.db
    .selectFrom('proposals as p')
    .leftJoin('candidates as c', 'c.id', 'p.candidateId')
    .select(['p.id', 'p.chapterId', 'p.change', 'p.quote', 'c.source', 'c.state'])
    .where('p.workId', '=', workId)
    .where('p.state', '=', 'pending')
    .where((eb) => eb.or([holds('p.change', old), holds('p.quote', old)]))
    .execute()
  for (const { id, chapterId, change, quote, source, state } of proposals) {
    // A draft is immutable, and so its quotes stay as it has them.
    const inDraft = source === 'model' && !['accepted', 'archived', 'merged'].includes(state ?? '')
    await tx.db
      .updateTable('proposals')
      .set({ change: renamedJson(change, renamer), quote: quote && !inDraft ? apply(quote) : quote })
      .where('id', '=', id)
      .execute()
    tx.changed('review', chapterId)
  }

  const suggestions = await tx.db
    .selectFrom('suggestions')
    .select(['id', 'suggested'])
    .where('workId', '=', workId)
    .where('state', '<>', 'confirmed')
    .where(holds('suggested', old))
    .execute()
  for (const { id, suggested } of suggestions) {
    await tx.db
      .updateTable('suggestions')
      .set({ suggested: renamedJson(suggested, renamer) })
      .where('id', '=', id)
      .execute()
    tx.changed('suggestions')
  }

  const accepts = await tx.db
    .selectFrom('accepts')
    .select(['decisionId', 'replaced'])
    .where('workId', '=', workId)
    .where(holds('replaced', old))
    .execute()
  for (const { decisionId, replaced } of accepts) {
    await tx.db
      .updateTable('accepts')
      .set({ replaced: jsonOrNull(replaced && rewriteWords(replaced, find)) })
      .where('decisionId', '=', decisionId)
      .execute()
  }
  if (accepts.length > 0) tx.changed('review')
}

/** Renames in all that a work keeps beside its text. */
export async function renameInRecords(tx: Tx, workId: string, renamer: Renamer): Promise<void> {
  await renameInProse(tx, workId, renamer)
  await renameInFields(tx, workId, renamer)
  await renameWhatWaits(tx, workId, renamer)
  const premise = renamer.apply((await workOf(tx, workId)).premise)
  await tx.db.updateTable('works').set({ premise }).where('id', '=', workId).execute()
  tx.changed('works')
}
