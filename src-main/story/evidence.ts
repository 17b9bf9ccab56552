import { FubiError } from '@shared/errors'
import type { Block } from '@shared/prose/document'
import { findQuote, type Passage } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import { hashOf } from '../store/ids'
import type { Evidence } from '../store/json-columns'
import { jsonOrNull, type Tx } from '../store/store'

/** When something remembered becomes true, who says so, and what proves it. */
export interface Stamp {
  /** Null means "from the start". */
  chapterId: string | null
  source: 'author' | 'proposal' | 'import'
  decisionId?: string
  evidence?: Evidence | null
}

export const stampColumns = ({ evidence, ...stamp }: Stamp) => ({ ...stamp, evidence: jsonOrNull(evidence) })

export const blockHash = (block: Block): string => hashOf(block.text.trim()).slice(0, 16)

function evidenceAt(blocks: readonly Block[], { block, from, text }: Passage): Evidence {
  const before = blocks.slice(0, blocks.indexOf(block)).reduce((sum, each) => sum + each.text.length, 0)
  return { quote: text, blockId: block.id, blockHash: blockHash(block), place: before + from, state: 'intact' }
}

/** Throws unless the quote is in the text. Of a quote that spans paragraphs, the first is kept. */
export function evidenceFor(blocks: readonly Block[], quote: string): Evidence {
  const [passage] = findQuote(blocks, quote.trim().split('\n', 1).join(''))
  if (passage) return evidenceAt(blocks, passage)
  throw new FubiError('quote_missing', `The chapter does not contain "${clip(quote, 40)}".`)
}

/** What an edit has made of a piece of evidence. It keeps the hash that was vouched for, so an undo mends it. */
function recheck(evidence: Evidence, blocks: readonly Block[]): Evidence {
  const passages = findQuote(blocks, evidence.quote)
  const unchanged = passages.find(({ block }) => blockHash(block) === evidence.blockHash)
  const passage = unchanged ?? passages.find(({ block }) => block.id === evidence.blockId) ?? passages[0]
  if (!passage) return { ...evidence, state: 'stale' }
  const { blockId, place } = evidenceAt(blocks, passage)
  return { ...evidence, blockId, place, state: unchanged ? 'intact' : 'check' }
}

const quoting = [
  ['entities', 'names'],
  ['facts', 'facts'],
  ['threads', 'threads'],
  ['threadSteps', 'threads'],
] as const

/** Brings all evidence that quotes a chapter into line with its new text. */
export async function recheckEvidence(tx: Tx, chapterId: string, blocks: readonly Block[]): Promise<void> {
  for (const [table, topic] of quoting) {
    const rows = await tx.db.selectFrom(table).select(['id', 'evidence']).where('chapterId', '=', chapterId).execute()
    for (const { id, evidence } of rows) {
      if (!evidence) continue
      const now = recheck(evidence, blocks)
      if (now.state === evidence.state && now.blockId === evidence.blockId && now.place === evidence.place) continue
      await tx.db
        .updateTable(table)
        .set({ evidence: JSON.stringify(now) })
        .where('id', '=', id)
        .execute()
      if (now.state !== evidence.state) tx.changed(topic)
    }
  }
}
