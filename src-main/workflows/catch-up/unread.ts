import type { Session } from '../../store/store'
import { digestsOf } from '../../story/kinds/digests/digests'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import type { Range } from '../proposals/confirm-many'
import { waitingOf } from '../proposals/waiting'

export const isFinished = ({ kind, status }: OrderedChapter): boolean =>
  kind !== 'front' && (status === 'accepted' || status === 'published')

/** The finished chapters of a range that no model has read as they are: those with no digest, made or proposed. */
export async function unreadIn(
  session: Session,
  { workId, from = 1, to = Infinity }: Range,
): Promise<OrderedChapter[]> {
  const [digests, waiting] = [await digestsOf(session, workId), await waitingOf(session, workId)]
  const declined = await session.db
    .selectFrom('proposals')
    .select('chapterId')
    .where((eb) => eb.and({ workId, state: 'declined' }))
    .where('quote', 'is', null)
    .where('batchId', 'is', null)
    .execute()
  const passedOver = new Set(declined.map(({ chapterId }) => chapterId))
  const isRead = ({ id }: OrderedChapter) =>
    (digests.get(id)?.state ?? (passedOver.has(id) ? 'intact' : 'stale')) !== 'stale' ||
    waiting.byChapter.get(id)?.some(({ change }) => change.kind === 'digest')
  return (await orderOf(session, workId)).chapters
    .slice(from - 1, to)
    .filter((each) => isFinished(each) && !isRead(each))
}
