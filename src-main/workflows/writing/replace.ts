import { isDeepStrictEqual } from 'node:util'
import type { Args, Handlers } from '@shared/contract'
import { found, FubiError } from '@shared/errors'
import { spansOf, type Doc, type DocNode } from '@shared/prose/document'
import { Finder, type Query } from '@shared/prose/finder'
import { replacedIn, rewriteWords } from '@shared/prose/rewrite'
import { audit } from '../../ledger/audit'
import { changedIn } from '../../store/chapter-cache'
import type { JobControl } from '../../store/jobs'
import type { Session, Tx } from '../../store/store'
import { keepBeforeReplacing, writeText } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf } from '../../story/manuscript/texts'
import { versionDocs } from '../../story/manuscript/versions'
import { chaptersWith, entriesWith } from '../../story/search/search'
import type { Services } from '../services'
import { asBookJob, inTurn } from './book-job'

/** What undoing a replacement needs: the versions that hold the chapters as they were, and the entries as they were. */
interface Undoing {
  query: Query
  replacement: string
  count: number
  versionIds: string[]
  entries: { key: string; text: string }[]
}

declare module '../../store/json-columns' {
  interface JsonColumns {
    undoing: object
  }
}

async function replace(tx: Tx, args: Args<'search.replace'>, job: JobControl): Promise<{ count: number }> {
  const { workId, replacement, entries, except, ...query } = args
  const finder = new Finder(query)
  const spared = new Set(except)
  const undoing: Undoing = { query, replacement, count: 0, versionIds: [], entries: [] }
  function find(text: string) {
    const replacements = finder.replacements(text, replacement)
    undoing.count += replacements.length
    return replacements
  }

  // Names go first, so that the text is indexed under the new ones.
  for (const { key, source, entry } of entries ? await entriesWith(tx, workId, (text) => finder.count(text) > 0) : []) {
    if (entry.locked || spared.has(key)) continue
    const text = replacedIn(entry.text, find(entry.text))
    if (!text.trim()) throw new FubiError('would_empty', `"${entry.text}" would be left empty.`, { text: entry.text })
    if (text !== entry.text) await source.write(tx, workId, entry, text)
    undoing.entries.push({ key, text: entry.text })
  }

  const chapters = (await chaptersWith(tx, workId, finder)).filter(
    ({ chapter }) => chapter.status !== 'published' && !spared.has(chapter.id),
  )
  await inTurn(job, chapters, async ({ chapter }) => {
    const old = await textOf(tx, { workId, chapterId: chapter.id })
    undoing.versionIds.push(found(await keepBeforeReplacing(tx, old), 'text'))
    await writeText(tx, old, rewriteWords(old.doc, find))
  })

  const { count } = undoing
  if (count === 0) return { count }
  await forget(tx, workId)
  await tx.db
    .insertInto('lastReplacements')
    .values({ workId, undoing: JSON.stringify(undoing) })
    .execute()
  await audit(tx, { workId, actor: 'author', action: 'text.replace', detail: { ...query, replacement, count } })
  return { count }
}

async function forget(tx: Tx, workId: string): Promise<void> {
  await tx.db.deleteFrom('lastReplacements').where('workId', '=', workId).execute()
  tx.changed('versions')
  // The list of chapters shows their lengths.
  const rewritten = tx.uncommitted.flatMap(({ topic, chapterId }) => (topic === 'text' && chapterId) || [])
  changedIn(tx, 'chapters', rewritten)
}

const lastOf = ({ db }: Session, workId: string) =>
  db
    .selectFrom('lastReplacements')
    .selectAll()
    .where('workId', '=', workId)
    .$narrowType<{ undoing: Undoing }>()
    .executeTakeFirst()

/** An editor that saves a block may join its spans, or write its marks in another order. */
const wordsOf = (block: DocNode): string =>
  spansOf(block)
    .map(({ text }) => text)
    .join('')

/** Each paragraph that still reads as the replacement left it gets its old words back, wherever it has moved. */
async function undoInText(tx: Tx, workId: string, since: string, undoing: Undoing, job: JobControl): Promise<number> {
  const finder = new Finder(undoing.query)
  const versions = await versionDocs(tx, undoing.versionIds)
  const changed = new Map<string, { before: DocNode; after: string }>()
  for (const doc of versions.values()) {
    rewriteWords(doc, (text) => finder.replacements(text, undoing.replacement)).content.forEach((block, at) => {
      const [before, after] = [doc.content[at], wordsOf(block)]
      if (before && wordsOf(before) !== after) changed.set(block.attrs.id, { before, after })
    })
  }

  const order = await orderOf(tx, workId)
  const touched = await tx.db
    .selectFrom('chapters')
    .select('id')
    .where((eb) => eb('workId', '=', workId).and('updatedAt', '>=', since).and('status', '<>', 'published'))
    .execute()

  const restored = new Set<string>()
  const inBook = touched.filter(({ id }) => order.has(id))
  await inTurn(job, inBook, async ({ id }) => {
    const old = await textOf(tx, { workId, chapterId: id })
    const content = old.doc.content.map((block) => {
      const change = changed.get(block.attrs.id)
      if (change?.after !== wordsOf(block)) return block
      restored.add(block.attrs.id)
      return { ...change.before, attrs: block.attrs }
    })
    const doc: Doc = { type: 'doc', content }
    if (!isDeepStrictEqual(doc, old.doc)) await writeText(tx, old, doc)
  })
  return changed.size - restored.size
}

async function undo(tx: Tx, workId: string, job: JobControl): Promise<{ kept: number }> {
  const { undoing, createdAt } = found(await lastOf(tx, workId), 'replacement to undo')
  const finder = new Finder(undoing.query)
  const replaced = (text: string) => replacedIn(text, finder.replacements(text, undoing.replacement))
  const holding = await entriesWith(tx, workId, (text) => text.includes(undoing.replacement))
  const present = new Map(holding.map((each) => [each.key, each]))
  let kept = 0
  for (const { key, text } of undoing.entries.toReversed()) {
    const now = present.get(key)
    const untouched = now?.entry.text === replaced(text)
    if (!untouched || now.entry.locked) kept++
    else if (text !== now.entry.text) await now.source.write(tx, workId, now.entry, text)
  }
  kept += await undoInText(tx, workId, createdAt, undoing, job)
  await forget(tx, workId)
  await audit(tx, { workId, actor: 'author', action: 'text.undoReplace', detail: { ...undoing.query, kept } })
  return { kept }
}

export function replaceHandlers(
  services: Services,
): Pick<Handlers, 'search.replace' | 'search.undo' | 'search.lastReplacement'> {
  return {
    'search.replace': (args) =>
      asBookJob(services, { workId: args.workId, label: args.text }, (tx, job) => replace(tx, args, job)),
    'search.undo': ({ workId }) => asBookJob(services, { workId, label: '' }, (tx, job) => undo(tx, workId, job)),
    async 'search.lastReplacement'({ workId }) {
      const { undoing } = (await lastOf(services.store, workId)) ?? {}
      return undoing ? { text: undoing.query.text, replacement: undoing.replacement, count: undoing.count } : null
    },
  }
}
