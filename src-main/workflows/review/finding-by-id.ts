import type { Finding } from '@shared/contract/review'
import { found } from '@shared/errors'
import type { Session } from '../../store/store'
import type { Subject } from './check'
import { liveFindings } from './live'
import { reportOn } from './report'
import { standingScanFindings } from './scan/scan-store'

/** Any finding that a chapter shows: a check's, a scan's, a local one, or one that a split or a merge brought. */
export async function findingById(session: Session, subject: Subject, findingId: string): Promise<Finding> {
  const { workId, chapterId } = subject
  const byId = (findings: Finding[] = []) => findings.find(({ id }) => id === findingId)
  const stored = await session.db
    .selectFrom('findings as f')
    .innerJoin('candidates as c', 'c.id', 'f.candidateId')
    .selectAll('f')
    .where((eb) => eb.and({ 'f.id': findingId, 'c.workId': workId, 'c.chapterId': chapterId }))
    .executeTakeFirst()
  return found(
    stored ??
      byId(await standingScanFindings(session, workId, chapterId)) ??
      byId(await liveFindings(session, subject)) ??
      byId((await reportOn(session, subject))?.findings),
    'finding',
  )
}
