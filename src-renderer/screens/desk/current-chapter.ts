import { useEffect } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { showFailure } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo, type Place } from '../../app/navigation'
import { isFinished } from '../../app/open-work'
import { useRead } from '../../app/queries'

/** Where the writing stands: the first chapter after those that are finished. */
const nextToWrite = (chapters: readonly ListedChapter[]): ListedChapter | undefined =>
  chapters[chapters.findLastIndex(isFinished) + 1] ?? chapters.at(-1)

/** The chapter of a place. One that names none, or one that has left the book, gives way to where the writing stands. */
export function useCurrentChapter({ workId, chapterId }: Place): ListedChapter | undefined {
  const { data: chapters, isFetching } = useRead('chapters.list', { workId })
  const chapter = chapters && (chapterId ? chapters.find(({ id }) => id === chapterId) : nextToWrite(chapters))
  // The choice is made once: accepting the chapter must not turn the page.
  const chosenId = chapterId ? undefined : chapter?.id
  useEffect(() => {
    if (chosenId) goTo({ workId, chapterId: chosenId })
  }, [workId, chosenId])

  // A new chapter may only be ahead of its event.
  const missing = chapters !== undefined && !chapter && !isFetching
  useEffect(() => {
    let current = missing
    const leaveIfGone = (now: ListedChapter[]) => {
      if (current && !now.some(({ id }) => id === chapterId)) goTo({ workId, chapterId: nextToWrite(now)?.id ?? null })
    }
    if (missing) call('chapters.list', { workId }).then(leaveIfGone, showFailure)
    return () => {
      current = false
    }
  }, [workId, chapterId, missing])
  return chapter
}
