import type { Checklist } from '@shared/contract/memory'
import { suggestionSources } from '@shared/contract/suggestions'
import { useRead } from '../../app/queries'

export const isOpen = ({ items }: Checklist): boolean => items.some(({ done }) => !done)

/** All that awaits the author in a work. */
export function useAwaiting(workId: string) {
  const { data: waiting } = useRead('proposals.waiting', { workId })
  const { data: suggestions = 0 } = useRead('suggestions.count', { workId, sources: [...suggestionSources] })
  const { data: flagged = [] } = useRead('memory.flagged', { workId })
  const { data: checklists = [] } = useRead('checklists.list', { workId })
  const proposals = waiting ? waiting.low + waiting.toLookAt : 0
  const count = proposals + suggestions + flagged.length + checklists.filter(isOpen).length
  return { proposals, suggestions, flagged, checklists, count }
}
