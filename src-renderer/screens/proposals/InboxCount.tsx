import { useWork } from '../../app/open-work'
import { useAwaiting } from './awaiting'

export function InboxCount() {
  const { count } = useAwaiting(useWork().workId)
  return count > 0 && <span className="alert"> {count > 999 ? '999+' : count}</span>
}
