import { isDeepStrictEqual } from 'node:util'
import { sql, type RawBuilder } from 'kysely'
import type { Trashed } from '../../../store/json-columns'
import type { Tx } from '../../../store/store'
import type { ChapterOrder } from '../../../story/manuscript/order'
import type { ChapterRef } from '../../../story/manuscript/texts'
import { isList, type Belonging, type Rule, type ChapterPair } from './rules'
import { belongings } from './belongings'
import { changesBetween, keyOf, printOf, readRows, revertRows, type RowChange, type Tracked } from './row-changes'

// Runs the rules of `belongings`.

type Act = 'split' | 'merge'

/** What a split or a merge did to the rows of each belonging, and a print of each row as it left it, by its key. */
export type Followed = Record<string, { changes: RowChange[]; prints: Record<string, string> }>

type ColumnLists = 'key' | 'changes' | 'derived' | 'reworded'
type Loose = Omit<Belonging, ColumnLists> & Partial<Record<ColumnLists, readonly string[]>>

const entries = Object.entries<Loose>(belongings).map(([name, belonging]) => {
  const [table = '', column = ''] = name.split('.')
  return { ...belonging, name, table, column, key: belonging.key ?? ['id'] }
})
type Entry = (typeof entries)[number]

const undoOf = ({ undo }: Entry, act: Act) => (typeof undo === 'string' ? undo : undo[act])

function rowsIn({ column, only = sql`true` }: Entry, workId: string, chapterIds: string[]): RawBuilder<boolean> {
  const named = isList(column) ? sql`&& ${chapterIds}` : sql`= ANY (${chapterIds})`
  return sql`work_id = ${workId} AND ${sql.ref(column)} ${named} AND (${only})`
}

const trackedIn = ({ workId, firstId, secondId }: ChapterPair, act: Act): Tracked[] =>
  entries
    .filter((entry) => undoOf(entry, act) === 'reverts')
    .map((entry) => ({ ...entry, where: rowsIn(entry, workId, [firstId, secondId]) }))

async function run(
  tx: Tx,
  rule: Rule,
  entry: Entry,
  act: Act,
  pair: ChapterPair,
  except: string[] = [],
): Promise<void> {
  const [fromId, toId] = act === 'split' ? [pair.firstId, pair.secondId] : [pair.secondId, pair.firstId]
  const where = sql<boolean>`${rowsIn(entry, pair.workId, [fromId])} AND ${keyOf(entry)} <> ALL (${except})`
  await rule(tx, pair, { ...entry, where, toId })
}

/** Has all that belongs to two chapters follow their split or their merge. Returns what `unfollow` needs. */
export async function follow(tx: Tx, act: Act, pair: ChapterPair): Promise<Followed> {
  const tracked = trackedIn(pair, act)
  const before = await readRows(tx, tracked)
  for (const entry of entries) if (entry[act] !== 'stays') await run(tx, entry[act], entry, act, pair)
  const after = await readRows(tx, tracked)
  return Object.fromEntries(
    tracked.map((each) => {
      const changes = changesBetween(each, before(each.name), after(each.name))
      const prints = Object.fromEntries(Array.from(after(each.name), ([key, row]) => [key, printOf(each, row)]))
      return [each.name, { changes, prints }]
    }),
  )
}

/** Takes back what `follow` did. A row that is new or has changed since then follows the opposite act. */
export async function unfollow(tx: Tx, act: Act, parted: ChapterPair, followed: Followed): Promise<void> {
  const pair = { ...parted, undoing: true }
  const opposite = act === 'split' ? 'merge' : 'split'
  const now = await readRows(tx, trackedIn(pair, act))
  for (const entry of entries) {
    const undo = undoOf(entry, act)
    if (typeof undo === 'function') await run(tx, undo, entry, opposite, pair)
    if (undo !== 'reverts') continue
    const { changes = [], prints = {} } = followed[entry.name] ?? {}
    // A rename rewords the rows in `changes` too, which a print cannot follow.
    const left = new Map(changes.map(({ key, after }) => [key, after]))
    const keys = [...now(entry.name)].flatMap(([key, row]) =>
      prints[key] === printOf(entry, row) || isDeepStrictEqual(left.get(key), row) ? key : [],
    )
    await revertRows(tx, entry, changes, now(entry.name))
    // All that is still on the second chapter of a split has to leave it.
    if (entry[opposite] !== 'stays') await run(tx, entry[opposite], entry, opposite, pair, act === 'merge' ? keys : [])
  }
}

const trashRules = entries.flatMap(({ trash }) => (trash === 'follows' ? [] : trash))

/** Leaves in the book what must outlive a chapter that goes to the trash, and returns the record of that. */
export async function followToTrash(tx: Tx, ref: ChapterRef, order: ChapterOrder, neighbourId: string) {
  const loans: Partial<Trashed> = {}
  for (const { leave } of trashRules) Object.assign(loans, await leave(tx, ref, order, neighbourId))
  return loans
}

export async function followFromTrash(tx: Tx, ref: ChapterRef, trashed: Trashed): Promise<void> {
  for (const { comeBack } of trashRules) await comeBack(tx, ref, trashed)
}
