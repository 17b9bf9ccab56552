import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import type { Session } from '../../store/store'
import { tallyFaults } from '../../story/kinds/facts/counters'
import { dismissalsIn } from './findings/dismissals'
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

/** The chapters that the binder marks as waiting for the author, each with the reason. */
export async function attentionOf(session: Session, workId: string): Promise<Output<'serial.attention'>> {
  const { db } = session
  const undecided = await db
    .selectFrom('candidates')
    .select([
      'chapterId',
      sql<'blocked' | 'draft'>`CASE state WHEN 'rejected' THEN 'blocked' ELSE 'draft' END`.as('kind'),
    ])
    .distinct()
    .where((eb) => eb.and({ workId, purpose: 'production' }))
    .where((eb) =>
      eb('state', '=', 'rejected').or(eb('source', '=', 'model').and('state', 'in', ['incomplete', 'draft', 'passed'])),
    )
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
  return [...undecided, ...conflicts, ...unchecked, ...(await miscounted(session, workId))]
}
