import type { Selectable } from 'kysely'
import { docFromText, linesOf, type Doc } from '@shared/prose/document'
import type { Range } from '@shared/prose/sentences'
import type { Tables } from '../../store/schema'
import type { Tx } from '../../store/store'
import type { Part } from './columns'

type Draft = Pick<Selectable<Tables['candidates']>, 'id' | 'text' | 'steering'>

/** Who wrote each stretch of a draft, or of a range in it: the draft itself, but for what it has from earlier ones. */
export function partsOf({ id, text, steering }: Draft, range: Range = { from: 0, to: text.length }): Part[] {
  const borrowed = steering?.borrowed ?? []
  const own = (from: number, to: number): Part => ({ from, to, candidateId: id })
  return [
    ...borrowed.flatMap((part, at) => [own(borrowed[at - 1]?.to ?? 0, part.from), part]),
    own(borrowed.at(-1)?.to ?? 0, text.length),
  ]
    .map((part) => ({ ...part, from: Math.max(part.from, range.from), to: Math.min(part.to, range.to) }))
    .filter(({ from, to }) => text.slice(from, to).trim())
}

/** Where each of a text's paragraphs stands. */
export function paragraphSpans(text: string): Range[] {
  let to = 0
  return linesOf(text).map((line) => {
    const from = text.indexOf(line, to)
    to = from + line.length
    return { from, to }
  })
}

/** A draft as a chapter's text, each stretch marked with the draft that wrote it. */
export function docOfDraft(draft: Draft): Doc {
  const spans = paragraphSpans(draft.text)
  const content = docFromText(draft.text).content.map((block, at) => {
    const span = spans[at]
    if (block.type !== 'paragraph' || !span) return block
    const parts = partsOf(draft, span)
    const content = parts.map(({ candidateId, from }, index) => ({
      type: 'text' as const,
      text: draft.text.slice(index === 0 ? span.from : from, parts[index + 1]?.from ?? span.to),
      marks: [{ type: 'origin' as const, attrs: { kind: 'generated' as const, candidateId } }],
    }))
    return { ...block, content }
  })
  return { type: 'doc', content }
}

/**
 * For an expansion whose stream has ended, however: notes which paragraphs are the short draft's, and adds any that the
 * stream had not reached.
 */
export async function closeExpansion({ db }: Tx, { id, text, steering }: Draft): Promise<void> {
  if (!steering?.expandsId || !text) return
  const short = await db.selectFrom('candidates').selectAll().where('id', '=', steering.expandsId).executeTakeFirst()
  if (!short) return
  const borrowed: Part[] = []
  let [whole, at] = [text, 0]
  for (const span of paragraphSpans(short.text)) {
    const paragraph = short.text.slice(span.from, span.to)
    const find = () => `\n${whole}\n`.indexOf(`\n${paragraph}\n`, at)
    if (find() < 0) whole += `\n${paragraph}`
    const shift = find() - span.from
    borrowed.push(...partsOf(short, span).map((part) => ({ ...part, from: part.from + shift, to: part.to + shift })))
    at = span.to + shift
  }
  await db
    .updateTable('candidates')
    .set({ text: whole, steering: JSON.stringify({ ...steering, borrowed }) })
    .where('id', '=', id)
    .execute()
}
