import type { Finding } from '@shared/contract/review'
import { tidyText } from '@shared/prose/document'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import { candidateOf } from '../../story/candidates/candidates'
import type { Subject } from './check'
import { dismissalsIn, ruledBy } from './dismissals'
import { localFindings } from './local-checks'
import { standingScanFindings } from './scan/scan-store'

/** The words of a subject as they are now. A draft that is unfinished has none to judge. */
export async function wordsOf(session: Session, { candidateId, workId, chapterId }: Subject): Promise<string> {
  const { id } = (await orderOf(session, workId)).get(chapterId)
  if (!candidateId) return (await textsInMemory(session, workId, [id])).get(id) ?? ''
  const { state, text } = await candidateOf(session, { workId, chapterId, candidateId })
  return state === 'streaming' || state === 'incomplete' ? '' : tidyText(text)
}

/** The findings that no check stores: the local ones of this moment, and those of a scan's models. */
export async function liveFindings(session: Session, subject: Subject): Promise<Finding[]> {
  const { workId, chapterId, candidateId } = subject
  const local = await localFindings(session, subject, await wordsOf(session, subject))
  const dismissals = await dismissalsIn(session, [chapterId])
  const scanned = candidateId ? [] : await standingScanFindings(session, workId, chapterId)
  return [
    ...local.map((finding) => {
      const { reason, ...ruled } = ruledBy(dismissals, { ...finding, review: 'local' as const })
      return { ...ruled, id: `local-${finding.kind}` }
    }),
    // An accept is not held up by what a scan found, so here that is a note.
    ...scanned.flatMap(({ chapterId, remedy, ...finding }) =>
      finding.review === 'local' ? [] : { ...finding, blocking: false },
    ),
  ]
}
