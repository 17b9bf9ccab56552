import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'

export function useWaitingCount(): number {
  const { workId } = useWork()
  return useRead('suggestions.count', { workId }).data ?? 0
}

export function WaitingCount() {
  const count = useWaitingCount()
  return count > 0 && <span className="alert"> {count}</span>
}
