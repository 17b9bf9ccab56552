import { sql } from 'kysely'
import { chapterPace } from '@shared/contract/pace'
import type { ChapterHealth, Outcome } from '@shared/contract/review'
import { groupBy } from '@shared/group-by'
import { healthFormula, healthOf } from '@shared/health'
import { reviewerNames } from '@shared/reviewers'
import { cachedByChapter } from '../../store/cache'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { scanFindings } from './findings/shown'
import { leftUnchecked } from './left-unchecked'
import { scansOf, textHashesOf } from './scan/results'

/** The last check of each chapter's own text, or of a draft that became it. */
const lastChecks = cachedByChapter(['review', 'candidates'], ({ db }, workId) =>
  db
    .selectFrom('checks as k')
    .innerJoin('candidates as c', 'c.id', 'k.candidateId')
    .distinctOn('c.chapterId')
    .select(['c.chapterId', 'k.textHash', 'k.health', 'k.formula'])
    .select(sql<Omit<Outcome, 'findings'>>`k.outcome - 'findings'`.as('outcome'))
    .where('k.workId', '=', workId)
    .where((eb) => eb('c.source', '=', 'snapshot').or('c.state', 'in', ['merged', 'accepted', 'archived']))
    .orderBy('c.chapterId')
    .orderBy('k.id', 'desc'),
)

/**
 * Each chapter's health, by its last check or its last scan: whichever read the present text with more reviews. A
 * chapter that its check left unchecked has none until a scan's continuity review has read it.
 */
export async function bookHealth(session: Session, workId: string): Promise<ChapterHealth[]> {
  const hashes = await textHashesOf(session, workId)
  const checks = await lastChecks(session, workId)
  const scans = await scansOf(session, workId)
  const unchecked = await leftUnchecked(session, workId)
  const findings = groupBy(await scanFindings(session, workId), ({ chapterId }) => chapterId)

  return (await orderOf(session, workId)).chapters.flatMap(({ id: chapterId, position }) => {
    const [check, scanned] = [checks.get(chapterId)?.[0], scans.get(chapterId)]
    const isOutdated = ({ textHash }: { textHash: string }) => textHash !== hashes.get(chapterId)
    const byCheck = check && {
      health: check.health,
      formula: check.formula,
      outdated: isOutdated(check),
      done: check.outcome.done,
      pace: check.outcome.pace ?? null,
    }
    const byScan = scanned && {
      ...{
        health: healthOf(findings.get(chapterId) ?? []),
        formula: healthFormula,
        outdated: scanned.every(isOutdated),
      },
      done: reviewerNames.filter((name) => scanned.some((scan) => scan.review === name && !isOutdated(scan))),
      pace: chapterPace.safeParse(scanned.find(({ review }) => review === 'pace')?.summary).data ?? null,
    }
    const [best, other] = [byCheck, byScan]
      .filter((each) => each !== undefined)
      .sort((a, b) => Number(a.outdated) - Number(b.outdated) || b.done.length - a.done.length)
    if (!best) return []
    const scannedSince = byScan?.done.includes('continuity') ? byScan : { health: null }
    return {
      ...{ chapterId, position, ...best },
      ...(byCheck?.health === null && scannedSince),
      ...(unchecked.has(chapterId) && { health: null }),
      pace: best.pace ?? other?.pace ?? null,
    }
  })
}
