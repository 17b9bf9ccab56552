import { create } from 'zustand'
import type { ListedChapter } from '@shared/contract/chapters'
import { patchRead } from '../app/queries'

/** The lengths of chapters that are being typed in. A new list of chapters at each save would redraw the whole desk. */
const useTyped = create<Record<string, number | undefined>>(() => ({}))

/** A chapter's length as of its last save. While its editor is open, the list of chapters has an older one. */
export const useLength = (chapter: Pick<ListedChapter, 'id' | 'length'>): number =>
  useTyped((typed) => typed[chapter.id] ?? chapter.length)

export const noteLength = (chapterId: string, length: number | undefined): void =>
  useTyped.setState({ [chapterId]: length })

/** Writes a chapter's length into the list, once its editor closes. */
export function settleLength(workId: string, chapterId: string): void {
  const length = useTyped.getState()[chapterId]
  if (length === undefined) return
  patchRead('chapters.list', { workId }, (list) =>
    list.map((each) => (each.id === chapterId ? { ...each, length } : each)),
  )
  noteLength(chapterId, undefined)
}
