import { isDeepStrictEqual } from 'node:util'
import { blocksOf, plainText, type Doc, type DocNode } from '@shared/prose/document'
import { docOfBlocks, replacedIn, rewriteWords, type Replacement } from '@shared/prose/rewrite'
import type { Tx } from '../../store/store'
import { basisOf, digestRows, echoesOf } from '../../story/bible/digests'
import { blockHash, quotingMemories, storeProofs } from '../../story/evidence'
import { writeText } from '../../story/manuscript/editing'
import type { StoredText } from '../../story/manuscript/texts'
import { keepVersion } from '../../story/manuscript/versions'
import { proposalsOnText } from '../../story/proposed-quotes'

/** A paragraph's words, and the replacements that are made in them. */
interface Reworded {
  text: string
  replacements: Replacement[]
}

/** A block as it was and as it is after some replacements. A table has several paragraphs. */
export interface BlockChange {
  before: DocNode
  after: DocNode
  paragraphs: Reworded[]
}

/** Asks `find` for the replacements in each paragraph, in order. Gives an entry for each block, null if it stays. */
export const blockChanges = (doc: Doc, find: (paragraph: string) => Replacement[]): (BlockChange | null)[] =>
  doc.content.map((before) => {
    const paragraphs: Reworded[] = []
    const [after = before] = rewriteWords(docOfBlocks([before]), (text) => {
      const replacements = find(text)
      if (replacements.length > 0) paragraphs.push({ text, replacements })
      return replacements
    }).content
    return paragraphs.length > 0 ? { before, after, paragraphs } : null
  })

function inverted({ text, replacements }: Reworded): Reworded {
  let shift = 0
  return {
    text: replacedIn(text, replacements),
    replacements: replacements.map(({ from, to, text: words }) => {
      const start = from + shift
      shift += words.length - (to - from)
      return { from: start, to: start + words.length, text: text.slice(from, to) }
    }),
  }
}

/** The change that takes one back, in a block that still reads as that left it. */
export const reversed = ({ before, paragraphs }: BlockChange, block: DocNode): BlockChange => ({
  before: block,
  after: { ...before, attrs: block.attrs },
  paragraphs: paragraphs.map(inverted),
})

/** A quote with the replacements that are made where it stands. One that it cuts through is taken in whole. */
function requoted(quote: string, paragraphs: readonly Reworded[]): string {
  const paragraph = paragraphs.find(({ text }) => text.includes(quote))
  if (!paragraph) return quote
  const start = paragraph.text.indexOf(quote)
  const inside = paragraph.replacements.filter(({ from, to }) => from < start + quote.length && to > start)
  const [from, to] = [Math.min(start, inside[0]?.from ?? start), Math.max(start + quote.length, inside.at(-1)?.to ?? 0)]
  const shifted = inside.map((each) => ({ ...each, from: each.from - from, to: each.to - from }))
  return replacedIn(paragraph.text.slice(from, to), shifted)
}

/** Quotes and digests are reworded with their text, so that a new name puts nothing in doubt. */
async function carryProofs(tx: Tx, old: StoredText, doc: Doc, changes: readonly BlockChange[]): Promise<void> {
  const { chapterId } = old
  const hashIn = (node: DocNode) => blocksOf(docOfBlocks([node])).map(blockHash)[0] ?? ''
  const byId = new Map(changes.map((change) => [change.before.attrs.id, change]))
  const quoting = (await quotingMemories(tx, chapterId)).flatMap((row) => {
    const change = byId.get(row.evidence?.blockId ?? '')
    if (!row.evidence || !change) return []
    const evidence = {
      ...row.evidence,
      quote: requoted(row.evidence.quote, change.paragraphs),
      ...(row.evidence.state === 'intact' && { blockHash: hashIn(change.after) }),
    }
    return isDeepStrictEqual(evidence, row.evidence) ? [] : { ...row, evidence }
  })
  await storeProofs(tx, quoting)

  for (const { id, quote, readHash } of await proposalsOnText(tx, chapterId)) {
    const change = changes.find(({ paragraphs }) => paragraphs.some(({ text }) => quote && text.includes(quote)))
    if (!quote || !change) continue
    const read = readHash === hashIn(change.before) ? hashIn(change.after) : readHash
    await tx.db
      .updateTable('proposals')
      .set({ quote: requoted(quote, change.paragraphs), readHash: read })
      .where('id', '=', id)
      .execute()
    tx.changed('review', chapterId)
  }

  const digests = await digestRows(tx, chapterId)
  const plain = plainText(doc)
  const [before, after] = digests.length > 0 ? [basisOf(old.plain), basisOf(plain)] : [[], []]
  for (const { id, basis, text } of digests) {
    const renamed = basis.map((sentence) => after[before.indexOf(sentence)] ?? sentence)
    await tx.db
      .updateTable('digests')
      .set({ basis: JSON.stringify(renamed), echoes: JSON.stringify(echoesOf(text, plain)) })
      .where('id', '=', id)
      .execute()
  }
}

/**
 * Writes changes, given for each block, to a chapter. Other words may say something else, so only for a new name does
 * the memory that quotes them stay beyond doubt. The digests must have their new words by now.
 */
export async function reword(tx: Tx, old: StoredText, changes: readonly (BlockChange | null)[], renaming: boolean) {
  const doc = docOfBlocks(old.doc.content.map((block, at) => changes[at]?.after ?? block))
  if (!renaming) return void (await writeText(tx, old, doc))
  await carryProofs(
    tx,
    old,
    doc,
    changes.filter((change) => change !== null),
  )
  await keepVersion(tx, await writeText(tx, old, doc, { reason: 'rename' }), 'rename')
}
