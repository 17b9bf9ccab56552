import { sql } from 'kysely'
import { found, FubiError } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { blocksOf, type Block } from '@shared/prose/document'
import { asParagraph, findQuote, type Passage } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import { hashOf } from '../../store/ids'
import type { Evidence } from '../../store/json-columns'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import { record, setRetracted, takeTurnOf, type MemoryKind, type MemoryRow, type NewMemory, type Stamp } from './stamps'

export const blockHash = (block: Block): string => hashOf(block.text.trim()).slice(0, 16)

export interface Proof {
  evidence: Evidence
  place: number | null
}

export function proofAt(blocks: readonly Block[], { block, from, text }: Passage): Proof {
  const before = blocks.slice(0, blocks.indexOf(block)).reduce((sum, each) => sum + each.text.length, 0)
  return {
    evidence: { quote: text, blockId: block.id, blockHash: blockHash(block), state: 'intact' },
    place: before + from,
  }
}

/** Undefined unless the quote is in the text. Of a quote that spans paragraphs, the first is kept. */
export function maybeProof(blocks: readonly Block[], quote: string): Proof | undefined {
  const passages = findQuote(blocks, quote.trim().split('\n', 1).join(''))
  const passage = asParagraph(passages) ?? passages[0]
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

/**
 * Records a row that the author has written, in place of the row `oldId` if there is one. That is retracted, and the
 * new one takes its turn and its date, and its proof if it stays in that chapter.
 */
export async function saveByAuthor<Table extends MemoryKind>(
  tx: Tx,
  table: Table,
  { workId, oldId, since }: { workId: string; oldId?: string; since: string | null },
  columns: Omit<NewMemory<Table>, 'stamp'>,
): Promise<void> {
  const old = oldId ? found((await setRetracted(tx, workId, [oldId], true))[0], 'entry') : undefined
  const stamp: Stamp =
    old?.chapterId === since
      ? { ...old, source: 'author', evidence: old.evidence && { ...old.evidence, original: undefined } }
      : await authorsStamp(tx, workId, since)
  const [id] = await record(tx, workId, table, [{ ...columns, stamp } as NewMemory<Table>])
  if (id && old) await takeTurnOf(tx, old, id)
}

/** The proof of a quote that edits have reworded since it was read, in a paragraph that then had the hash `readHash`. */
export function rewordedProof({ evidence, place }: Proof, original: string, readHash: string): Proof {
  return { evidence: { ...evidence, original, blockHash: readHash, state: 'check' }, place }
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
}

export const quotingMemories = ({ db }: Session, ...chapterIds: string[]): Promise<MemoryRow[]> =>
  db.selectFrom('memories').selectAll().where('chapterId', 'in', chapterIds).where('evidence', 'is not', null).execute()
