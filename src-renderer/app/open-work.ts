import i18next from 'i18next'
import { createContext, use } from 'react'
import type { Catalog } from '@shared/bible/schema'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Work } from '@shared/contract/works'
import { numberReached, positionOfNumber } from '@shared/numbering'
import { chapterHeading } from '@shared/prose/headings'
import { clip } from '@shared/prose/text'
import { goTo } from './navigation'

export const isFinished = ({ status }: ListedChapter): boolean => status === 'accepted' || status === 'published'

/** What every screen of a work needs to know about it. */
export class OpenWork {
  readonly workId: string
  /** The position of the last chapter that has text, and of the last that is accepted or published; 0 for none. */
  readonly writtenTo: number
  readonly finishedTo: number
  readonly #positions: Map<string | undefined, number>

  constructor(
    readonly work: Work,
    readonly chapters: ListedChapter[],
    readonly catalog: Catalog,
  ) {
    this.workId = work.id
    this.#positions = new Map(chapters.map(({ id }, at) => [id, at + 1]))
    this.writtenTo = chapters.findLastIndex(({ status }) => status !== 'planned') + 1
    this.finishedTo = chapters.findLastIndex(isFinished) + 1
  }

  /** 0 for a chapter that is not in the book. */
  positionOf = (chapterId: string | undefined): number => this.#positions.get(chapterId) ?? 0

  /** The id of the chapter at a position; null for "the start". */
  idAt = (position: number): string | null => this.chapters[position - 1]?.id ?? null

  /** Past the last chapter, the book is taken to go on in regular chapters. */
  numberAt = (position: number): number => numberReached(this.chapters, position, this.work.firstNumber)

  /** Where volumes start again at 1, a number is taken in the volume of the position `near`. */
  positionOfNumber = (number: number, near: number): number =>
    positionOfNumber(this.chapters, number, near, this.work.firstNumber)

  /** "ch. 12", an unnumbered chapter's title, or "from the start". */
  nameAt = (position: number): string => {
    if (position === 0) return i18next.t('bible.fromStart')
    if (position === Number.MAX_SAFE_INTEGER) return i18next.t('structure.trash')
    const chapter = this.chapters[position - 1]
    if (chapter?.number === null) return chapter.title
    const name = i18next.t('threads.chapter', { number: this.numberAt(position) })
    const volume = this.work.restartsInVolumes && (chapter ?? this.chapters.at(-1))?.volume
    return volume ? `${clip(volume, 12)} · ${name}` : name
  }

  /** A chapter's number and title, as a reader sees them. */
  headingAt = (position: number): string => {
    const chapter = this.chapters[position - 1]
    return (chapter && chapterHeading(this.work, chapter)) || i18next.t('desk.untitled')
  }

  /** Opens a chapter at the desk, with a quote selected. */
  jumpTo = (position: number, quote?: string | null): void => {
    const chapterId = this.idAt(position)
    if (chapterId) goTo({ workId: this.workId, chapterId }, quote ?? null)
  }
}

export const OpenWorkContext = createContext<OpenWork | null>(null)

/** The work that is open. Throws outside the desk. */
export function useWork(): OpenWork {
  const open = use(OpenWorkContext)
  if (!open) throw new Error('No work is open')
  return open
}
