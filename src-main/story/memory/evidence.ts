import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import { FubiError } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { blocksOf, type Block } from '@shared/prose/document'
import { findQuote, type Passage } from '@shared/prose/quotes'
import { findReworded, type Edit } from '@shared/prose/reworded'
import { clip } from '@shared/prose/text'
import { hashOf } from '../../store/ids'
import type { Evidence } from '../../store/json-columns'
import { type Session, type Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import { followProposedQuotes } from './proposed-quotes'
import { memoryChanged, type MemoryRow, type Stamp } from './stamps'

export const blockHash = (block: Block): string => hashOf(block.text.trim()).slice(0, 16)

export interface Proof {
  evidence: Evidence
  place: number | null
}

function proofAt(blocks: readonly Block[], { block, from, text }: Passage): Proof {
  const before = blocks.slice(0, blocks.indexOf(block)).reduce((sum, each) => sum + each.text.length, 0)
  return {
    evidence: { quote: text, blockId: block.id, blockHash: blockHash(block), state: 'intact' },
    place: before + from,
  }
}

/** Undefined unless the quote is in the text. Of a quote that spans paragraphs, the first is kept. */
export function maybeProof(blocks: readonly Block[], quote: string): Proof | undefined {
  const [passage] = findQuote(blocks, quote.trim().split('\n', 1).join(''))
  return passage && proofAt(blocks, passage)
}

export function proofOf(blocks: readonly Block[], quote: string): Proof {
  const proof = maybeProof(blocks, quote)
  if (proof) return proof
  throw new FubiError('quote_missing', `The chapter does not contain "${clip(quote, 40)}".`)
}

/** The stamp of something that the author says. */
export async function authorsStamp(
  session: Session,
  workId: string,
  chapterId: string | null,
  quote?: string,
): Promise<Stamp> {
  if (chapterId === null) return { chapterId, source: 'author' }
  const { id } = (await orderOf(session, workId)).get(chapterId)
  const proof = quote && proofOf(blocksOf((await textOf(session, { workId, chapterId: id })).doc), quote)
  return { chapterId, source: 'author', ...proof }
}

/** The proof of a quote that edits have reworded since it was read, in a paragraph that then had the hash `readHash`. */
export function rewordedProof({ evidence, place }: Proof, original: string, readHash: string): Proof {
  return { evidence: { ...evidence, original, blockHash: readHash, state: 'check' }, place }
}

/**
 * What an edit has made of a proof. It keeps the words and the hash that were vouched for, so that an undo mends it.
 * A passage on a checklist is there to be reworded, and so is not followed.
 */
function recheck(kind: MemoryRow['kind'], { evidence, place }: Proof, edit: Edit): Proof {
  const { quote: wording, original = wording, ...rest } = evidence
  const [passages = []] = Array.from(new Set([original, wording]), (quote) => findQuote(edit.after, quote)).filter(
    ({ length }) => length > 0,
  )
  const unchanged = passages.find(({ block }) => blockHash(block) === rest.blockHash)
  const followed = kind !== 'checklistItems' && rest.state !== 'vouched'
  const passage =
    unchanged ??
    passages.find(({ block }) => block.id === rest.blockId) ??
    passages[0] ??
    (followed ? findReworded({ wording, original, blockId: rest.blockId }, edit) : undefined)
  if (!passage)
    return { evidence: { ...rest, quote: original, state: rest.state === 'vouched' ? 'vouched' : 'stale' }, place }
  const now = proofAt(edit.after, passage)
  const state = unchanged ? 'intact' : 'check'
  return {
    ...now,
    evidence: { ...now.evidence, ...(passage.text !== original && { original }), blockHash: rest.blockHash, state },
  }
}

/** Stores the `evidence` and the `place` that these rows now have. */
export async function storeProofs(tx: Tx, rows: readonly MemoryRow[]): Promise<void> {
  for (const [kind, own] of groupBy(rows, (row) => row.kind)) {
    const proofs = JSON.stringify(own.map(({ id, evidence, place }) => ({ id, evidence, place })))
    await sql`
      UPDATE ${sql.table(kind)} memory SET evidence = proof.evidence, place = proof.place
      FROM jsonb_to_recordset(${proofs}) AS proof (id text, evidence jsonb, place float8)
      WHERE memory.id = proof.id AND memory.id = ANY (${own.map(({ id }) => id)})`.execute(tx.db)
  }
  memoryChanged(tx, rows)
}

export const quotingMemories = ({ db }: Session, ...chapterIds: string[]): Promise<MemoryRow[]> =>
  db.selectFrom('memories').selectAll().where('chapterId', 'in', chapterIds).where('evidence', 'is not', null).execute()

interface Placing {
  place: number | null
  /** Whether a quote in the text fixes its place. */
  quoted: boolean
}

/** Memory with no quote to follow keeps its turn between the quoted memory that stood on either side of it. */
function keepTurns(inOldOrder: readonly Placing[]): void {
  let low = -Infinity
  let run: Placing[] = []
  for (const next of [...inOldOrder, { place: Infinity, quoted: true }]) {
    if (!next.quoted) {
      run.push(next)
      continue
    }
    const high = next.place ?? Infinity
    if (run.some(({ place }) => (place ?? 0) <= low || (place ?? 0) >= high)) {
      const start = low === -Infinity ? high - 1 : low
      const room = high > start ? Math.min(1, high - start) : 1
      run.forEach((each, at) => (each.place = start + (room * (at + 1)) / (run.length + 1)))
    }
    low = high
    run = []
  }
}

/** Brings all memory that has a place in a chapter, and all that is proposed, into line with its new text. */
export async function recheckEvidence(
  tx: Tx,
  chapterId: string,
  after: readonly Block[],
  before: readonly Block[] = after,
): Promise<void> {
  const edit = { before, after }
  await followProposedQuotes(tx, chapterId, edit)
  const rows = await tx.db
    .selectFrom('memories')
    .selectAll()
    .where('chapterId', '=', chapterId)
    .where((eb) => eb('evidence', 'is not', null).or('place', 'is not', null))
    .orderBy('place')
    .orderBy('seq')
    .execute()
  const checked = rows.map((row) => {
    const { evidence, place } = row.evidence
      ? recheck(row.kind, { evidence: row.evidence, place: row.place }, edit)
      : row
    return { row, evidence, place, quoted: evidence?.state === 'intact' || evidence?.state === 'check' }
  })
  keepTurns(checked.filter(({ row }) => row.place !== null))

  const changed = checked.flatMap(({ row, evidence, place }) =>
    place === row.place && isDeepStrictEqual(evidence, row.evidence) ? [] : { ...row, evidence, place },
  )
  await storeProofs(tx, changed)
}
