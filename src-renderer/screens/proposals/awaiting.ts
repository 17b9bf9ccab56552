import type { Checklist } from '@shared/contract/memory'
import { useRead } from '../../app/queries'

export const isOpen = ({ items }: Checklist): boolean => items.some(({ done }) => !done)

/** All that awaits the author in a work. */
export function useAwaiting(workId: string) {
  const { data: waiting } = useRead('proposals.waiting', { workId })
  const { data: flagged = [] } = useRead('memory.flagged', { workId })
  const { data: checklists = [] } = useRead('checklists.list', { workId })
  const proposals = waiting ? waiting.low + waiting.toLookAt : 0
  return { proposals, flagged, checklists, count: proposals + flagged.length + checklists.filter(isOpen).length }
}
