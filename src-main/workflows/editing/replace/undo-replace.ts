import type { Left } from '@shared/contract/edits'
import { addTo } from '@shared/group-by'
import { spansOf, type DocNode } from '@shared/prose/document'
import { Finder } from '@shared/prose/finder'
import { replacedIn } from '@shared/prose/rewrite'
import type { JobControl } from '../../../store/jobs'
import type { Tx } from '../../../store/store'
import { rosterOf } from '../../../story/kinds/entities/roster'
import type { StoredText } from '../../../story/manuscript/texts'
import { versionDocs } from '../../../story/manuscript/versions'
import { entriesWith } from '../../../story/search/search'
import { leftIn, whyClosed, type Outcome, type StoredEdit } from '../../../story/manuscript/edit-log'
import { inTurn } from '../book-job'
import { recordSources, writeEntries, type EntryChange } from './rename-records'
import type { Replaced } from './replace'
import { blockChanges, reversed, reword, type BlockChange, type Rewording } from './rewording'

// An undo can run again: what reads as it did before the replacement is passed over.

type Edit = StoredEdit<'replace' | 'rename'>

/** Gives the replacements that were made in each piece of a version or an entry, in turn. */
function replacerFor({ query, replacement, unticked }: Replaced, key: string) {
  const [finder, spared] = [new Finder(query), new Set(unticked?.[key])]
  let nth = 0
  return (text: string) => finder.replacements(text, replacement).filter(() => !spared.has(nth++))
}

/** Tells whether a text has the old words as it did before, and no more of the new. */
function isBackFor({ query, replacement }: Replaced): (text: string, before: string) => boolean {
  const [old, fresh] = [new Finder(query), new Finder({ text: replacement, matchCase: true })]
  return (text, before) => old.count(text) >= old.count(before) && fresh.count(text) <= fresh.count(before)
}

/** The words that stay, around the replacement if they still have it. */
function shown(text: string, { replacement }: Replaced): string {
  const at = Math.max(0, text.indexOf(replacement))
  const { before, match, after } = new Finder({ text: text.includes(replacement) ? replacement : '' }).excerpt(text, at)
  return before + match + after
}

/** The sources whose lines a split or a merge copies or joins into other rows. */
const copiedSources = ['plans', 'briefs', 'draftNotes', 'dismissals', 'digests', 'edits']
const isCopied = ({ key }: { key: string }): boolean => copiedSources.includes(key.split(' ')[0] ?? '')

/** In chapters that were split or merged since, a line that reads as the replacement left one gets its old words back. */
async function undoInCopies(tx: Tx, { workId, undoing, createdAt }: Edit): Promise<boolean> {
  const reshaped = await tx.db
    .selectFrom('versions')
    .select('chapterId')
    .where((eb) => eb('workId', '=', workId).and('createdAt', '>', createdAt).and('reason', 'in', ['split', 'merge']))
    .execute()
  if (reshaped.length === 0) return false
  const oldLines = new Map(
    undoing.entries.filter(isCopied).flatMap(({ key, text }) => {
      const after = replacedIn(text, replacerFor(undoing, key)(text)).split('\n')
      return text.split('\n').map((line, at) => [after[at], line] as const)
    }),
  )
  const words = undoing.replacement
  const holding = await entriesWith(tx, workId, (text) => text.includes(words), recordSources({ words }))
  const changes = holding.filter(isCopied).flatMap(({ key, source, entry }) => {
    if (!key.startsWith('edits ') && !reshaped.some(({ chapterId }) => chapterId === entry.chapterId)) return []
    const text = entry.text.replace(/.+/g, (line) => oldLines.get(line) ?? line)
    return text === entry.text ? [] : { source, entry, text }
  })
  await writeEntries(tx, workId, changes)
  return changes.length > 0
}

async function undoInEntries(tx: Tx, { workId, undoing }: Edit): Promise<Outcome> {
  const isBack = isBackFor(undoing)
  const isFreeOfNewWords = (text: string) => undoing.replacement !== '' && !text.includes(undoing.replacement)
  const ids = undoing.entries.map(({ key }) => key.split(' ')[1] ?? '')
  const all = ids.length > 0 ? await entriesWith(tx, workId, () => true, recordSources({ ids })) : []
  const present = new Map(all.map((each) => [each.key, each]))
  const roster = await rosterOf(tx, workId)
  const [changes, left]: [EntryChange[], Left[]] = [[], []]
  for (const { key, text } of undoing.entries) {
    const now = present.get(key)
    if (!now || now.entry.text === text) continue
    const { source, entry } = now
    const untouched = entry.text === replacedIn(text, replacerFor(undoing, key)(text))
    // A split or a merge, or the undo of one, may have given it other lines, which have neither words.
    if (!untouched && (isBack(entry.text, text) || (isCopied(now) && isFreeOfNewWords(entry.text)))) continue
    const isOwnName = source.kind === 'entity' && entry.id === entry.entityId
    const taken = isOwnName && roster.bearersOf(text).some(({ entity }) => entity.id !== entry.id)
    const why = entry.locked ? 'published' : !untouched ? 'edited' : taken && 'name_taken'
    if (why) left.push(await leftIn(tx, workId, entry.chapterId ?? null, why, shown(entry.text, undoing), source.kind))
    else changes.push({ source, entry, text })
  }
  await writeEntries(tx, workId, changes)
  return { left, changed: changes.length > 0 }
}

/** An editor that saves a block may join its spans, or write its marks in another order. */
const wordsOf = (block: DocNode): string =>
  spansOf(block)
    .map(({ text }) => text)
    .join('')

interface Made extends BlockChange {
  chapterId: string
  words: Record<'before' | 'after', string>
  /** A block has been found that is this one. */
  met: boolean
}

/** The blocks that the replacement changed, by id. Two chapters can have one id, after a split and a restore. */
async function changedBlocks(tx: Tx, undoing: Replaced): Promise<Map<string, Made[]>> {
  const docs = await versionDocs(tx, undoing.versionIds)
  const versions = await tx.db
    .selectFrom('versions')
    .select(['id', 'chapterId'])
    .where((eb) => eb('id', '=', eb.fn.any(eb.val(undoing.versionIds))))
    .execute()
  const made = new Map<string, Made[]>()
  for (const { id, chapterId } of versions) {
    const doc = docs.get(id)
    for (const change of doc ? blockChanges(doc, replacerFor(undoing, id)) : []) {
      if (!change) continue
      const words = { before: wordsOf(change.before), after: wordsOf(change.after) }
      addTo(made, change.before.attrs.id, { ...change, chapterId, words, met: false })
    }
  }
  return made
}

/** Each replacement in a block, with a few characters on either side. */
const tracesOf = (made: Made): string[] =>
  reversed(made, made.after).paragraphs.flatMap(({ text, replacements }) =>
    replacements.map(({ from, to }) => text.slice(Math.max(0, from - 4), to + 4)),
  )

/** What has become of a block: it is one that the replacement changed, or else `unknown`. */
type Fate = { is: 'as left'; made: Made } | { is: 'back' | 'edited' | 'unknown' }

function fatesFor(undoing: Replaced, changed: ReadonlyMap<string, Made[]>) {
  const isBack = isBackFor(undoing)
  return (chapterId: string, blockId: string, words: string): Fate => {
    const sameId = changed.get(blockId) ?? []
    const own = sameId.filter((each) => each.chapterId === chapterId)
    const twins = own.length > 0 ? own : sameId
    const made = twins.find((each) => each.words.after === words)
    const back = twins.some((each) => isBack(words, each.words.before))
    // A copy in another chapter that lacks the new words may never have had the old ones.
    const edited = own.length > 0 || (twins.length > 0 && words.includes(undoing.replacement))
    if (!made && !back && !edited) return { is: 'unknown' }
    for (const each of twins) each.met = true
    return made ? { is: 'as left', made } : { is: back ? 'back' : 'edited' }
  }
}

/** Each paragraph that still reads as the replacement left it gets its old words back, wherever it has moved. */
async function undoInText(tx: Tx, { workId, kind, undoing, createdAt }: Edit, job: JobControl): Promise<Outcome> {
  const changed = await changedBlocks(tx, undoing)
  const fateOf = fatesFor(undoing, changed)
  const touched = await tx.db
    .selectFrom('chapters')
    .select(['id', 'trashed'])
    .where((eb) => eb('workId', '=', workId).and('updatedAt', '>=', createdAt))
    .orderBy('sortKey')
    .execute()
  const outcome: Outcome = { left: [], changed: false }
  const leave = async (chapterId: string, why: Left['why'], words: string) =>
    outcome.left.push(await leftIn(tx, workId, chapterId, why, shown(words, undoing)))
  const unknown: { chapterId: string; words: string }[] = []

  async function undoIn(old: StoredText): Promise<Rewording> {
    const { chapterId } = old
    const closed = await whyClosed(tx, workId, chapterId)
    const changes: (BlockChange | null)[] = []
    for (const block of old.doc.content) {
      const words = wordsOf(block)
      const fate = fateOf(chapterId, block.attrs.id, words)
      if (fate.is === 'edited') await leave(chapterId, 'edited', words)
      if (fate.is === 'as left' && closed) await leave(chapterId, closed, words)
      if (fate.is === 'unknown' && words.includes(undoing.replacement)) unknown.push({ chapterId, words })
      changes.push(fate.is === 'as left' && !closed ? reversed(fate.made, block) : null)
    }
    return { old, changes }
  }
  const chapterIds = touched.flatMap(({ id, trashed }) => (trashed?.merged ? [] : id))
  await inTurn(tx, job, chapterIds, async (texts) => {
    const rewordings: Rewording[] = []
    for (const old of texts) rewordings.push(await undoIn(old))
    const needed = rewordings.filter(({ changes }) => changes.some(Boolean))
    await reword(tx, needed, kind === 'rename')
    outcome.changed ||= needed.length > 0
  })

  // The words of a block that is gone may live on in another, as when two paragraphs were joined.
  const traces = [...changed.values()].flatMap((twins) => twins.flatMap((each) => (each.met ? [] : tracesOf(each))))
  for (const { chapterId, words } of unknown)
    if (traces.some((trace) => words.includes(trace))) await leave(chapterId, 'edited', words)
  return outcome
}

export async function undoReplace(tx: Tx, edit: Edit, job: JobControl): Promise<Outcome> {
  const inCopies = await undoInCopies(tx, edit)
  const [entries, text] = [await undoInEntries(tx, edit), await undoInText(tx, edit, job)]
  return { left: [...text.left, ...entries.left], changed: inCopies || entries.changed || text.changed }
}

export async function undoRename(tx: Tx, edit: StoredEdit<'rename'>, job: JobControl): Promise<Outcome> {
  const { entityId, aliasId, query } = edit.undoing
  const outcome = await undoReplace(tx, edit, job)
  if (aliasId && (await rosterOf(tx, edit.workId)).byId.get(entityId)?.name === query.text) {
    await tx.db.deleteFrom('aliases').where('id', '=', aliasId).execute()
  }
  return outcome
}
