import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import { groupBy } from '@shared/group-by'
import { isBlocker } from '@shared/health'
import type { Session } from '../../store/store'
import { tallyFaults } from '../../story/kinds/facts/counters'
import { textsInMemory } from '../../story/manuscript/texts'
import { dismissalsIn } from './findings/dismissals'
import { findCorrected, findingRows, withState } from './findings/findings'
import { leftUnchecked } from './left-unchecked'

/** The chapters in which a counter does not add up, unless the author has dismissed that. */
async function miscounted(session: Session, workId: string) {
  const faults = await tallyFaults(session, workId)
  const chapterIds = [...new Set(faults.flatMap(({ fact }) => fact.chapterId ?? []))]
  const dismissed = chapterIds.length > 0 ? await dismissalsIn(session, chapterIds) : []
  const isOpen = ({ fact, about }: (typeof faults)[number]) =>
    !dismissed.some((each) => each.chapterId === fact.chapterId && each.kind === 'tally' && each.about === about)
  const open = new Set(faults.filter(isOpen).map(({ fact }) => fact.chapterId))
  return chapterIds.filter((id) => open.has(id)).map((chapterId) => ({ chapterId, kind: 'tally' as const }))
}

/** The chapters whose own text a check has rejected, and in which no edit has mended all that blocked it. */
async function stillBlocked(session: Session, workId: string) {
  const rejected = await session.db
    .selectFrom('candidates')
    .innerJoin('chapters', 'chapters.id', 'candidates.chapterId')
    .select(['candidates.id', 'chapterId'])
    .where((eb) => eb.and({ 'candidates.workId': workId, source: 'snapshot', state: 'rejected' }))
    .where('sortKey', 'is not', null)
    .execute()
  if (rejected.length === 0) return []
  const chapterIds = rejected.map(({ chapterId }) => chapterId)
  const rows = await findingRows(session)
    .where((eb) => eb('candidateId', '=', eb.fn.any(eb.val(rejected.map(({ id }) => id)))))
    .execute()
  const findings = groupBy(rows, ({ candidateId }) => candidateId ?? [])
  const dismissals = groupBy(await dismissalsIn(session, chapterIds), ({ chapterId }) => chapterId)
  const texts = await textsInMemory(session, workId, chapterIds)
  return rejected.flatMap(({ id, chapterId }) => {
    const [own, ruled] = [findings.get(id) ?? [], dismissals.get(chapterId) ?? []]
    const left = own.flatMap(
      (row) => (row.blocking && findCorrected(texts.get(chapterId) ?? '', row, own, ruled)) || [],
    )
    return left.some((finding) => isBlocker(withState(ruled, finding))) ? { chapterId, kind: 'blocked' as const } : []
  })
}

/** The chapters that the binder marks as waiting for the author, each with the reason. */
export async function attentionOf(session: Session, workId: string): Promise<Output<'serial.attention'>> {
  const { db } = session
  const drafts = await db
    .selectFrom('candidates')
    .select([
      'chapterId',
      sql<'blocked' | 'draft'>`CASE state WHEN 'rejected' THEN 'blocked' ELSE 'draft' END`.as('kind'),
    ])
    .distinct()
    .where((eb) => eb.and({ workId, purpose: 'production', source: 'model' }))
    .where('state', 'in', ['incomplete', 'draft', 'passed', 'rejected'])
    .execute()
  // A conflict is dealt with once the chapter has a later version.
  const conflicts = await db
    .selectFrom('versions as v')
    .select(['chapterId', sql.lit('conflict' as const).as('kind')])
    .where((eb) => eb('workId', '=', workId).and('revision', 'is', null))
    .where(
      sql<boolean>`NOT EXISTS (SELECT FROM versions later WHERE later.chapter_id = v.chapter_id AND later.id > v.id)`,
    )
    .execute()
  const unchecked = Array.from(await leftUnchecked(session, workId), (chapterId) => ({
    chapterId,
    kind: 'unchecked' as const,
  }))
  const blocked = await stillBlocked(session, workId)
  return [...blocked, ...drafts, ...conflicts, ...unchecked, ...(await miscounted(session, workId))]
}
