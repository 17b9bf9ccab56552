import { diffArrays } from 'diff'
import type { Rewrite } from '@shared/contract/voice'
import { blocksOf, linesOf, originShares, type Doc } from '@shared/prose/document'
import { clip } from '@shared/prose/text'
import { hashOf } from '../../store/ids'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { partsOf } from '../../story/candidates/parts'

export interface FoundRewrite extends Rewrite {
  chapterId: string
  hash: string
}

/** Rewrites are looked for in this many of the latest chapters. */
const chaptersRead = 20
const longestSide = 600

/** Where the author typed over a draft's paragraphs, or cut some. What another suggestion changed is not the author's. */
function rewritesOf(draft: Parameters<typeof partsOf>[0], doc: Doc): Rewrite[] {
  const writers = new Set<string | null>(partsOf(draft).map(({ candidateId }) => candidateId))
  const blocks = blocksOf(doc)
  const nodes = new Map(doc.content.map((block) => [block.attrs.id, block]))
  const byAuthor = (from: number, count: number) =>
    originShares(
      { type: 'doc', content: blocks.slice(from, from + count).flatMap(({ id }) => nodes.get(id) ?? []) },
      'zh',
    ).every(({ origin, candidateId }) => origin === 'typed' || writers.has(candidateId))
  if (!originShares(doc, 'zh').some(({ candidateId }) => writers.has(candidateId))) return []

  const own = blocks.map(({ text }) => text.trim())
  const parts = diffArrays(linesOf(draft.text), own)
  let at = 0
  return parts.flatMap(({ removed, value }, index) => {
    if (!removed) at += value.length
    const next = parts[index + 1]
    const typed = next?.added ? next.value : []
    // Paragraphs that are missing at either end may only have been split off into another chapter.
    const atEdge = typed.length === 0 && (index === 0 || !next)
    if (!removed || atEdge || !byAuthor(at, typed.length)) return []
    const pairs =
      value.length === typed.length
        ? value.map((line, row) => [line, typed[row]])
        : [[value.join('\n'), typed.join('\n')]]
    return pairs.map(([was = '', is = '']) => ({ draft: clip(was, longestSide), own: clip(is, longestSide) }))
  })
}

async function rewritesIn({ db }: Session, chapterIds: string[]): Promise<FoundRewrite[]> {
  if (chapterIds.length === 0) return []
  const rows = await db
    .selectFrom('candidates as c')
    .innerJoin('chapterTexts as t', 't.chapterId', 'c.chapterId')
    .select(['c.id', 'c.text', 'c.steering', 'c.chapterId', 't.doc'])
    .where('c.chapterId', 'in', chapterIds)
    .where('c.source', '=', 'model')
    .where('c.state', 'in', ['merged', 'accepted', 'archived'])
    .orderBy('c.seq')
    .execute()
  return chapterIds.flatMap((chapterId) =>
    rows
      .flatMap((row) => (row.chapterId === chapterId ? rewritesOf(row, row.doc) : []))
      .map((rewrite) => ({ ...rewrite, chapterId, hash: hashOf(`${rewrite.draft}\0${rewrite.own}`) })),
  )
}

/** The author's latest rewrites that no model has read, the latest chapter's first. */
export async function unreadRewrites(session: Session, workId: string): Promise<FoundRewrite[]> {
  const ids = (await orderOf(session, workId)).written.slice(0, chaptersRead).map(({ id }) => id)
  const rewrites = await rewritesIn(session, ids)
  if (rewrites.length === 0) return []
  const read = await session.db
    .selectFrom('readRewrites')
    .select('hash')
    .where('workId', '=', workId)
    .where((eb) => eb('hash', '=', eb.fn.any(eb.val(rewrites.map(({ hash }) => hash)))))
    .execute()
  const seen = new Set(read.map(({ hash }) => hash))
  return rewrites.filter(({ hash }) => !seen.has(hash) && seen.add(hash))
}
