import { useEffect } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { showFailure } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo, type Place } from '../../app/navigation'
import { isFinished } from '../../app/open-work'
import { useRead } from '../../app/queries'

/** The first chapter after the last that is accepted or published, or else the book's last. */
const nextToWrite = (chapters: readonly ListedChapter[]): ListedChapter | undefined =>
  chapters[chapters.findLastIndex(isFinished) + 1] ?? chapters.at(-1)

/**
 * The chapter that `place` names. If it names none, or one that was deleted, this moves to the next chapter to write.
 */
export function useCurrentChapter({ workId, chapterId }: Place): ListedChapter | undefined {
  const { data: chapters, isFetching } = useRead('chapters.list', { workId })
  const chapter = chapters && (chapterId ? chapters.find(({ id }) => id === chapterId) : nextToWrite(chapters))
  // The chosen chapter is stored as the place, so that accepting it does not move on to the next.
  const chosenId = chapterId ? undefined : chapter?.id
  useEffect(() => {
    if (chosenId) goTo({ workId, chapterId: chosenId })
  }, [workId, chosenId])

  // A chapter that was just made may not be in the list yet, so the list is read again before leaving.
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
