import type { Args, Output } from '@shared/contract'
import type { Finding, ReviewSummary } from '@shared/contract/review'
import { groupBy } from '@shared/group-by'
import { cachedByChapter } from '../../../store/cache'
import { jsonOrNull, type Session, type Tx } from '../../../store/store'
import { orderOf } from '../../../story/manuscript/order'
import type { ChapterRef } from '../../../story/manuscript/texts'
import { replaceFindings, type RuledFinding } from '../findings/findings'
import type { NewFinding } from '../findings/new-finding'
import { presentFinding, scanFindings } from '../findings/shown'

/** What one review made of one chapter in a scan. */
export interface Scanned extends ChapterRef {
  review: Finding['review']
  textHash: string
  findings: NewFinding[]
  summary?: ReviewSummary
}

/** Stores each in place of that review's last scan of that chapter. They are all of one work. */
export async function putScans(tx: Tx, scans: readonly Scanned[]): Promise<void> {
  const workId = scans[0]?.workId
  if (!workId) return
  await tx.db
    .insertInto('scans')
    .values(scans.map(({ findings, summary, ...scan }) => ({ ...scan, summary: jsonOrNull(summary) })))
    .onConflict((conflict) =>
      conflict
        .columns(['chapterId', 'review'])
        .doUpdateSet((eb) => ({ textHash: eb.ref('excluded.textHash'), summary: eb.ref('excluded.summary') })),
    )
    .execute()
  for (const [review, own] of groupBy(scans, (scan) => scan.review))
    await replaceFindings(tx, workId, review, 'chapterId', new Map(own.map((scan) => [scan.chapterId, scan.findings])))
}

/** The last scan of each chapter by each review. */
export const scansOf = cachedByChapter(['scans'], ({ db }, workId) =>
  db.selectFrom('scans').selectAll().where('workId', '=', workId).orderBy('review'),
)

export async function textHashesOf({ db }: Session, workId: string): Promise<Map<string, string>> {
  const rows = await db.selectFrom('chapterTexts').select(['chapterId', 'hash']).where('workId', '=', workId).execute()
  return new Map(rows.map(({ chapterId, hash }) => [chapterId, hash]))
}

const gravity = ({ blocking, weight }: RuledFinding): number => (blocking ? 2 : Number(weight === 'doubt'))

export async function scanResults(
  session: Session,
  { workId, kind, limit }: Args<'scan.results'>,
): Promise<Output<'scan.results'>> {
  const order = await orderOf(session, workId)
  const open = (await scanFindings(session, workId)).filter(({ state }) => state === 'open')
  const byKind = groupBy(open, ({ review, kind }) => `${review}.${kind}`)
  const findings = (kind ? (byKind.get(kind) ?? []) : open)
    .sort((a, b) => gravity(b) - gravity(a) || order.positionOf(a.chapterId) - order.positionOf(b.chapterId))
    .slice(0, limit)
    .map((finding) => {
      const { id: chapterId, position, status } = order.get(finding.chapterId)
      return { ...presentFinding(order, chapterId, finding), chapterId, position, published: status === 'published' }
    })
  const scanned = [...(await scansOf(session, workId)).keys()].filter((id) => order.has(id)).length
  const counts = Object.fromEntries(Array.from(byKind, ([key, { length }]) => [key, length]))
  return { scanned, counts, findings }
}
