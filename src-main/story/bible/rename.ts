import { sql } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import { blocksOf } from '@shared/prose/document'
import { rewriteWords, type Replacement } from '@shared/prose/rewrite'
import { sentencesOf } from '@shared/prose/sentences'
import { clip } from '@shared/prose/text'
import { audited } from '../../ledger/audited'
import { jsonOrNull, type Session, type Store, type Tx } from '../../store/store'
import { blockHash, quotingMemories, setProof } from '../evidence'
import { replaceText } from '../manuscript/editing'
import { bookText, textOf } from '../manuscript/texts'
import { memoryChanged, memoryChangedIn, record, topicOf } from '../stamps'
import { basisOf, digestRows, echoesOf } from './digests'
import { assertNameFree } from './entities'
import { indexNewNames, mentionsOf } from './mentions'
import { rosterOf } from './roster'

interface Renaming {
  workId: string
  entityId: string
  name: string
}

/** The old name counts only where it stands for itself, and not inside a longer name. */
async function plan(session: Session, { workId, entityId, name }: Renaming) {
  const roster = await rosterOf(session, workId)
  const old = roster.get(entityId).name
  const find = (text: string): Replacement[] =>
    text.includes(old)
      ? roster.matcher
          .find(text)
          .flatMap((each) => (each.name === old ? { from: each.at, to: each.at + old.length, text: name } : []))
      : []
  const apply = (text: string) =>
    find(text).reduceRight((done, { from, to }) => done.slice(0, from) + name + done.slice(to), text)
  const countIn = (await mentionsOf(session, workId)).weighed([old], (stretch) => find(stretch).length)
  const chapters = (await bookText(session, workId))
    .map(({ chapter, plain }) => ({ chapter, plain, count: countIn?.(chapter.id) ?? 0 }))
    .filter(({ count }) => count > 0)
  /** No name spans paragraphs, so one is read at a time. */
  function firstIn(text: string): number {
    for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) {
      const start = text.lastIndexOf('\n', at) + 1
      const [first] = find(text.slice(start, text.indexOf('\n', at) + 1 || undefined))
      if (first) return start + first.from
    }
    return 0
  }
  return { old, roster, find, apply, firstIn, chapters }
}

type Plan = Awaited<ReturnType<typeof plan>>

/** Evidence and digests are renamed with the text, so that a rename puts nothing in doubt. */
async function renameInChapter(tx: Tx, workId: string, chapterId: string, { find, apply }: Plan): Promise<void> {
  const old = await textOf(tx, { workId, chapterId })
  const doc = rewriteWords(old.doc, find)
  const blocks = new Map(blocksOf(doc).map((block) => [block.id, block]))
  for (const row of await quotingMemories(tx, chapterId)) {
    const { evidence, place } = row
    const block = evidence?.state === 'intact' ? blocks.get(evidence.blockId) : undefined
    if (evidence)
      await setProof(tx, row, {
        place,
        evidence: { ...evidence, quote: apply(evidence.quote), ...(block && { blockHash: blockHash(block) }) },
      })
  }
  const [before, after] = [basisOf(old.plain), basisOf(apply(old.plain))]
  for (const { id, basis, text } of await digestRows(tx, chapterId)) {
    const renamed = basis.map((sentence) => after[before.indexOf(sentence)] ?? sentence)
    await tx.db
      .updateTable('digests')
      .set({ basis: JSON.stringify(renamed), echoes: JSON.stringify(echoesOf(apply(text), apply(old.plain))) })
      .where('id', '=', id)
      .execute()
  }
  await replaceText(tx, old, doc, 'rename')
}

/** The columns, outside the text, where the author or a model may have written a name. */
const prose = [
  ['facts', 'value'],
  ['digests', 'text'],
  ['threads', 'title'],
  ['threads', 'note'],
  ['threads', 'payoff'],
  ['threadSteps', 'note'],
  ['events', 'title'],
  ['notes', 'title'],
  ['notes', 'text'],
  ['plans', 'text'],
  ['draftNotes', 'text'],
  ['briefs', 'viewpoint'],
  ['briefs', 'hook'],
  ['briefs', 'withhold'],
  ['briefs', 'stopAt'],
  ['rules', 'text'],
  ['dismissals', 'about'],
  ['dismissals', 'quote'],
  ['chapters', 'title'],
] as const

/** The keys of a proposed change that hold no prose. */
const codeWords = ['kind', 'op', 'field', 'type', 'entityType', 'step', 'importance', 'threadId', 'code', 'basis']

async function renameInMemory(tx: Tx, workId: string, { old, apply }: Plan): Promise<void> {
  for (const [table, column] of prose) {
    // Every table of `prose` has an id, a work and that column of text, as `notes` has its own.
    const [from, text] = [table as 'notes', column as 'text']
    const rows = await tx.db
      .selectFrom(from)
      .select(['id', text])
      .$if(table in topicOf, (query) => query.select(['kind', 'chapterId']))
      .where('workId', '=', workId)
      .where((eb) => eb(eb.fn('strpos', [text, eb.val(old)]), '>', 0))
      .$if(table === 'chapters', (query) => query.where('status' as 'text', '<>', 'published'))
      .execute()
    for (const row of rows)
      await tx.db
        .updateTable(from)
        .set({ [text]: apply(row[text]) })
        .where('id', '=', row.id)
        .execute()
    memoryChanged(
      tx,
      rows.flatMap(({ kind, chapterId = null }) => (kind ? { kind, chapterId } : [])),
    )
  }
  for (const table of ['relations', 'events'] as const) {
    for (const { id, fieldValues } of await tx.db
      .selectFrom(table)
      .select(['id', 'fieldValues'])
      .where('workId', '=', workId)
      .where('fieldValues', '<>', sql<never>`'{}'`)
      .execute()) {
      if (!Object.values(fieldValues).some((value) => value.includes(old))) continue
      const renamed = Object.fromEntries(Object.entries(fieldValues).map(([key, value]) => [key, apply(value)]))
      await tx.db
        .updateTable(table)
        .set({ fieldValues: JSON.stringify(renamed) })
        .where('id', '=', id)
        .execute()
      tx.changed(table)
    }
  }
  const { premise } = await tx.db
    .selectFrom('works')
    .select('premise')
    .where('id', '=', workId)
    .executeTakeFirstOrThrow()
  await tx.db
    .updateTable('works')
    .set({ premise: apply(premise) })
    .where('id', '=', workId)
    .execute()
  for (const topic of ['works', 'plans', 'outline', 'chapters', 'rules', 'review'] as const) tx.changed(topic)
}

/** What may yet enter the book: undecided proposals, and the texts that undoing an accept would put back. */
async function renameWhatWaits(tx: Tx, workId: string, { old, find, apply }: Plan): Promise<void> {
  const proposals = await tx.db
    .selectFrom('proposals as p')
    .leftJoin('candidates as c', 'c.id', 'p.candidateId')
    .select(['p.id', 'p.change', 'p.quote', 'c.source', 'c.state'])
    .where('p.workId', '=', workId)
    .where('p.state', '=', 'pending')
    .where(sql<boolean>`strpos(concat(p.change::text, p.quote), ${old}) > 0`)
    .execute()
  for (const { id, change, quote, source, state } of proposals) {
    // A draft is immutable, and so its quotes stay as it has them.
    const inDraft = source === 'model' && !['accepted', 'archived', 'merged'].includes(state ?? '')
    const renamed = JSON.stringify(change, (key, value: unknown) =>
      typeof value === 'string' && !codeWords.includes(key) ? apply(value) : value,
    )
    await tx.db
      .updateTable('proposals')
      .set({ change: renamed, quote: quote && !inDraft ? apply(quote) : quote })
      .where('id', '=', id)
      .execute()
  }
  const accepts = await tx.db
    .selectFrom('accepts')
    .select(['decisionId', 'replaced'])
    .where('workId', '=', workId)
    .where(sql<boolean>`strpos(replaced::text, ${old}) > 0`)
    .execute()
  for (const { decisionId, replaced } of accepts) {
    await tx.db
      .updateTable('accepts')
      .set({ replaced: jsonOrNull(replaced && rewriteWords(replaced, find)) })
      .where('decisionId', '=', decisionId)
      .execute()
  }
  tx.changed('review')
}

/** Whether text that cannot be rewritten has the old name: a chapter in the trash, or an undecided draft. */
async function outOfReach({ db }: Tx, workId: string, { find }: Plan): Promise<boolean> {
  const trashed = await db
    .selectFrom('chapterTexts as t')
    .innerJoin('chapters as c', 'c.id', 't.chapterId')
    .select('t.plain as text')
    .where('c.workId', '=', workId)
    .where(sql<boolean>`c.trashed ->> 'merged' = 'false'`)
    .execute()
  const drafts = await db
    .selectFrom('candidates')
    .select('text')
    .where((eb) => eb.and({ workId, source: 'model' }))
    .where('state', 'in', ['streaming', 'incomplete', 'draft', 'checking', 'passed', 'rejected'])
    .execute()
  return [...trashed, ...drafts].some(({ text }) => find(text).length > 0)
}

export function renameHandlers(
  store: Store,
): Pick<HandlersOf<'entities'>, 'entities.rename' | 'entities.previewRename'> {
  return {
    async 'entities.previewRename'(renaming) {
      const { chapters, find, apply, firstIn } = await plan(store, renaming)
      return {
        total: chapters.reduce((sum, { count }) => sum + count, 0),
        chapters: chapters.map(({ chapter, plain, count }) => {
          const at = firstIn(plain)
          const nearby = sentencesOf(plain.slice(Math.max(0, at - 40), at + 120))
          const before = clip(nearby.find((sentence) => find(sentence).length > 0) ?? '', 120)
          return {
            position: chapter.position,
            count,
            locked: chapter.status === 'published',
            before,
            after: apply(before),
          }
        }),
      }
    },

    'entities.rename': audited(store, 'entity.rename', async (tx, renaming) => {
      const { workId, entityId, name } = renaming
      const planned = await plan(tx, renaming)
      assertNameFree(planned.roster, name, entityId)
      const open = planned.chapters.filter(({ chapter }) => chapter.status !== 'published')
      for (const { chapter } of open) await renameInChapter(tx, workId, chapter.id, planned)
      memoryChangedIn(
        tx,
        open.map(({ chapter }) => chapter.id),
      )
      await renameInMemory(tx, workId, planned)
      await renameWhatWaits(tx, workId, planned)
      await tx.db.updateTable('entities').set({ name }).where('id', '=', entityId).execute()
      if (open.length < planned.chapters.length || (await outOfReach(tx, workId, planned))) {
        await record(tx, workId, 'aliases', [
          { entityId, name: planned.old, stamp: { chapterId: null, source: 'author' } },
        ])
      }
      tx.changed('names')
      await indexNewNames(tx, workId, [name])
    }),
  }
}
