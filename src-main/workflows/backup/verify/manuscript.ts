import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import { groupBy } from '@shared/group-by'
import { originShares } from '@shared/prose/document'
import { inBatches, type Session } from '../../../store/store'
import { rosterOf } from '../../../story/kinds/entities/roster'
import { orderOf } from '../../../story/manuscript/order'
import { prepareText } from '../../../story/manuscript/prepared-text'
import { versionDocs } from '../../../story/manuscript/versions'
import { workOf } from '../../../story/manuscript/works'

/** Checks a work's rows 50 at a time, so that the book is never in memory at once and other work can run in between. */
async function checkInBatches(
  { db }: Session,
  table: 'chapters' | 'versions',
  workId: string,
  check: (ids: string[]) => Promise<string[]>,
): Promise<string[]> {
  const rows = await db.selectFrom(table).select('id').where('workId', '=', workId).orderBy('id').execute()
  const problems: string[] = []
  for (const batch of inBatches(rows, 50)) problems.push(...(await check(batch.map(({ id }) => id))))
  return problems
}

/** Each chapter has a text, and all that is stored beside its document follows from it. */
export async function checkTexts(session: Session, workId: string): Promise<string[]> {
  const { language } = await workOf(session, workId)
  return checkInBatches(session, 'chapters', workId, async (ids) => {
    const rows = await session.db
      .selectFrom('chapters')
      .leftJoin('chapterTexts', 'chapterId', 'id')
      .select(['id', 'doc', 'plain', 'hash', 'noted', 'length', sql<string>`shares::text`.as('shares')])
      .where('id', 'in', ids)
      .execute()
    return rows.flatMap(({ id, doc, ...stored }) => {
      if (!doc) return `${id} has no text.`
      const derived = prepareText(doc, language)
      const wrong = (Object.keys(stored) as (keyof typeof stored)[]).filter((part) => stored[part] !== derived[part])
      return wrong.length > 0 ? `${id} does not agree with its document in: ${wrong.join(', ')}.` : []
    })
  })
}

/** Each version's attribution says where all of its text came from. */
export async function checkAttributions(session: Session, workId: string): Promise<string[]> {
  const { language } = await workOf(session, workId)
  const spelt = (shares: { origin: string; candidateId: string | null; length: number }[] = []) =>
    shares.flatMap(({ origin, candidateId, length }) => (length > 0 ? [origin, candidateId, length].join() : [])).sort()
  return checkInBatches(session, 'versions', workId, async (ids) => {
    const versions = Array.from(await versionDocs(session, ids), ([id, doc]) => ({ id, doc }))
    const shares = await session.db.selectFrom('attributions').selectAll().where('versionId', 'in', ids).execute()
    const stored = groupBy(shares, ({ versionId }) => versionId)
    return versions
      .filter(({ id, doc }) => !isDeepStrictEqual(spelt(stored.get(id)), spelt(originShares(doc, language))))
      .map(({ id }) => `${id} ${stored.has(id) ? 'does not agree with its' : 'has no'} attribution.`)
  })
}

/**
 * The mention index names whom the text names. It may still hold names that have been taken back. A chapter that is out
 * of the book is indexed when it comes back.
 */
export async function checkMentions(session: Session, workId: string): Promise<string[]> {
  const [{ matcher }, order] = [await rosterOf(session, workId), await orderOf(session, workId)]
  function namesIn(stretches: Iterable<[string, number]>): Map<string, number> {
    const counts = new Map<string, number>()
    for (const [stretch, count] of stretches)
      for (const { name } of matcher.find(stretch)) counts.set(name, (counts.get(name) ?? 0) + count)
    return counts
  }
  return checkInBatches(session, 'chapters', workId, async (ids) => {
    const rows = await session.db
      .selectFrom('chapterTexts')
      .leftJoin('mentions', 'mentions.chapterId', 'chapterTexts.chapterId')
      .select(['chapterTexts.chapterId', 'plain', 'stretches'])
      .where('chapterTexts.chapterId', 'in', ids)
      .execute()
    return rows
      .filter(({ chapterId }) => order.has(chapterId))
      .filter(({ plain, stretches }) => !isDeepStrictEqual(namesIn(stretches ?? []), namesIn([[plain, 1]])))
      .map(({ chapterId }) => `The mention index of ${chapterId} does not agree with its text.`)
  })
}
