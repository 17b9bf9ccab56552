import { gunzipSync } from 'node:zlib'
import type { QueryCreator } from 'kysely'
import { firstPassing } from '@shared/bisect'
import { found } from '@shared/errors'
import { hashOf } from '../store/ids'
import type { JsonColumns } from '../store/json-columns'
import type { Tables } from '../store/schema'
import type { Session } from '../store/store'
import { encodeStretches, SentenceIndex, type Stretch } from './stretches'

declare module '../store/json-columns' {
  interface JsonColumns {
    body: Stretch[]
  }
}

const index = new SentenceIndex()

const textRows = ({ db }: Pick<Session, 'db'>, workId: string | null, hashes: readonly string[]) =>
  db
    .selectFrom('ledgerTexts')
    .where('workId', workId ? '=' : 'is', workId)
    .where((eb) => eb('hash', '=', eb.fn.any(eb.val(hashes))))

/**
 * Begins a statement that also stores each text under its `hashOf`, unless the work's ledger has it
 * already. So texts and the row that names them take one commit.
 */
export async function keepingTexts(
  { db }: Session,
  workId: string | null,
  texts: readonly string[],
): Promise<QueryCreator<Tables>> {
  const byHash = new Map([...new Set(texts)].map((text) => [hashOf(text), text]))
  const lenders = new Map(Array.from(byHash, ([hash, text]) => [hash, index.lendersOf(text)]))
  // Most of a prompt is there from the calls before it.
  const wanted = [...new Set([...lenders].flat(2))]
  const kept = new Set(
    (wanted.length > 1 ? await textRows({ db }, workId, wanted).select('hash').execute() : []).map(({ hash }) => hash),
  )
  const fresh = [...byHash].filter(([hash]) => !kept.has(hash))
  if (fresh.length === 0) return db
  const rows = fresh.map(([hash, text]) => {
    const stretches = index.stretchesOf(hash, text, new Set(lenders.get(hash)?.filter((each) => kept.has(each))))
    return { workId, hash, body: encodeStretches(stretches) }
  })
  // Parallel calls insert the same pieces; one order keeps them from deadlocking.
  rows.sort((a, b) => a.hash.localeCompare(b.hash))
  return db.with('kept', (cte) =>
    cte
      .insertInto('ledgerTexts')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing()),
  )
}

/** A text's stretches, and where in it each one ends. */
interface Unpacked {
  stretches: Stretch[]
  ends: number[]
}

/** A gzipped row holds a text, or after a NUL its stretches. */
function unzip(gzipped: Buffer): Stretch[] {
  const stored = gunzipSync(gzipped).toString()
  return stored.startsWith('\0') ? (JSON.parse(stored.slice(1)) as Stretch[]) : [stored]
}

function unpack(stored: Buffer | Stretch[]): Unpacked {
  const stretches = Buffer.isBuffer(stored) ? unzip(stored) : stored
  let end = 0
  return { stretches, ends: stretches.map((each) => (end += typeof each === 'string' ? each.length : each[2])) }
}

/** Reads stored texts of one work, and keeps what it has fetched. It throws for one that is missing or damaged. */
export class TextReader {
  readonly #stored = new Map<string, Buffer | Stretch[] | Unpacked>()

  constructor(
    private readonly session: Session,
    private readonly workId: string | null,
  ) {}

  /** Fetches these in one query. */
  async load(hashes: readonly string[]): Promise<void> {
    const missing = hashes.filter((hash) => !this.#stored.has(hash))
    if (missing.length === 0) return
    const rows = await textRows(this.session, this.workId, missing).select(['hash', 'gzipped', 'body']).execute()
    for (const { hash, gzipped, body } of rows) this.#stored.set(hash, gzipped ?? body ?? [])
  }

  /** The characters `from` up to `to`. Only the lenders of those are read, so a chain of texts costs nothing. */
  async read(hash: string, from = 0, to = Infinity, lentThrough: readonly string[] = []): Promise<string> {
    if (!this.#stored.has(hash)) await this.load([hash])
    const stored = found(lentThrough.includes(hash) ? undefined : this.#stored.get(hash), 'stored text')
    const unpacked = 'ends' in stored ? stored : unpack(stored)
    this.#stored.set(hash, unpacked)
    const { stretches, ends } = unpacked
    const first = firstPassing(ends.length, (at) => (ends[at] ?? 0) > from)
    const wanted = stretches.slice(first, firstPassing(ends.length, (at) => (ends[at] ?? 0) >= to) + 1)
    const lenders = wanted.flatMap((each) => (typeof each === 'string' ? [] : each[0]))
    if (lenders.length > 0) await this.load(lenders)
    let text = ''
    for (const [nth, stretch] of wanted.entries()) {
      const [begins = 0, stops = 0] = [ends[first + nth - 1], ends[first + nth]]
      const [start, end] = [Math.max(from, begins) - begins, Math.min(to, stops) - begins]
      text +=
        typeof stretch === 'string'
          ? stretch.slice(start, end)
          : await this.read(stretch[0], stretch[1] + start, stretch[1] + end, [...lentThrough, hash])
    }
    return text
  }

  /** A call's prompt as it was sent. */
  async turns({ turns }: JsonColumns['prompt']): Promise<{ role: string; text: string }[]> {
    await this.load(turns.flatMap(({ parts }) => parts))
    const textOf = async (parts: string[]) => (await Promise.all(parts.map((hash) => this.read(hash)))).join('\n\n')
    return Promise.all(turns.map(async ({ role, parts }) => ({ role, text: await textOf(parts) })))
  }
}
