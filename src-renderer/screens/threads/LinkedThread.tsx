import type { Thread } from '@shared/contract/threads'
import { useLinkedCard } from '../chapter/linking'
import { useChapter } from '../chapter/open-chapter'
import { ThreadCard } from './ThreadCard'

/** A thread's card as of the open chapter, linked to its passage in the text. */
export function LinkedThread({ thread, detailed }: { thread: Thread; detailed?: boolean }) {
  const { threads, chapter } = useChapter()
  return (
    <ThreadCard
      thread={thread}
      board={threads}
      now={chapter.position}
      detailed={detailed}
      {...useLinkedCard(thread.id)}
    />
  )
}
