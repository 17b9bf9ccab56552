import type { Finding, ReviewSummary } from '@shared/contract/review'
import type { ScanReview } from '@shared/contract/scan'
import { groupBy } from '@shared/group-by'
import { cachedByChapter } from '../../../store/chapter-cache'
import { newId } from '../../../store/ids'
import { jsonOrNull, type Session, type Tx } from '../../../store/store'
import { orderOf } from '../../../story/manuscript/order'
import { textsInMemory, type ChapterRef } from '../../../story/manuscript/texts'
import { dismissalsIn, ruledBy } from '../dismissals'
import { holds, type NewFinding } from '../findings'

declare module '../../../store/json-columns' {
  interface JsonColumns {
    finding: NewFinding
  }
}

export interface Scanned extends ChapterRef {
  review: ScanReview | 'local'
  textHash: string
  findings: (NewFinding & { remedy?: string | null })[]
  summary?: ReviewSummary
}

/** Replaces what one review's last scan found in each of these chapters. */
export async function putScans(tx: Tx, scans: readonly Scanned[]): Promise<void> {
  for (const { findings, summary, textHash, ...key } of scans) {
    const read = { textHash, summary: jsonOrNull(summary) }
    await tx.db
      .insertInto('scans')
      .values({ ...key, ...read })
      .onConflict((conflict) => conflict.columns(['chapterId', 'review']).doUpdateSet(read))
      .execute()
    await tx.db
      .deleteFrom('scanFindings')
      .where((eb) => eb.and(key))
      .execute()
    const rows = findings.map(({ remedy = null, ...finding }) => ({
      ...{ id: newId('finding'), ...key, remedy },
      finding: JSON.stringify(finding),
    }))
    if (rows.length > 0) await tx.db.insertInto('scanFindings').values(rows).execute()
    tx.changed('scans', key.chapterId)
  }
}

export const scansOf = cachedByChapter(['scans'], ({ db }, workId) =>
  db.selectFrom('scans').selectAll().where('workId', '=', workId),
)

export const textHashesOf = cachedByChapter(['text', 'chapters'], ({ db }, workId) =>
  db.selectFrom('chapterTexts').select(['chapterId', 'hash']).where('workId', '=', workId),
)

export type StandingFinding = Finding & { chapterId: string; remedy: string | null }

/** What the scans found, in the book or in one chapter, as far as the text still has it. */
export async function standingScanFindings(
  session: Session,
  workId: string,
  chapterId?: string,
): Promise<StandingFinding[]> {
  const order = await orderOf(session, workId)
  const rows = await session.db
    .selectFrom('scanFindings')
    .selectAll()
    .where((eb) => eb.and({ workId, chapterId }))
    .orderBy('id')
    .execute()
  const chapterIds = [...new Set(rows.map((row) => row.chapterId))].filter((id) => order.has(id))
  const texts = await textsInMemory(session, workId, chapterIds)
  const dismissals = groupBy(await dismissalsIn(session, chapterIds), (each) => each.chapterId)
  return rows.flatMap(({ id, chapterId, review, finding, remedy }) => {
    const text = order.has(chapterId) ? (texts.get(chapterId) ?? '') : ''
    const places = finding.places.filter((place) => holds(place, text))
    if (finding.places.length > 0 ? places.length === 0 : !holds(finding, text)) return []
    const { reason, ...ruled } = ruledBy(dismissals.get(chapterId) ?? [], { ...finding, review, places })
    return { ...ruled, id, chapterId, remedy }
  })
}
