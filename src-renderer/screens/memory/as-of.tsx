import { keepPreviousData } from '@tanstack/react-query'
import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useDeferredValue } from 'react'
import { useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'

function usePosition(): number {
  const { chapters, writtenTo } = useWork()
  const asOf = useNavigation((navigation) => navigation.asOf)
  return Math.min(asOf ?? writtenTo, chapters.length)
}

/** The point in the story that the slider is at, and the input that reads memory there. */
export function useAsOf() {
  const { workId, idAt } = useWork()
  const position = useDeferredValue(usePosition())
  return { position, input: { workId, asOf: idAt(position) } }
}

/** Options for a `useRead` whose input keeps changing: the previous result stays on screen until the next comes. */
export const keepingPrevious = { placeholderData: keepPreviousData, gcTime: 10_000 }

/** Chooses the chapter as of which the bible and the board are shown. Read it with `useAsOf`. */
export function ChapterSlider() {
  const { t } = useTranslation()
  const { chapters, nameAt } = useWork()
  const position = usePosition()
  const moveTo = (asOf: number) => useNavigation.setState({ asOf })
  const label = position === 0 ? t('bible.beforeStart') : t('bible.asOf', { chapter: nameAt(position) })
  return (
    <div className="chapter-slider row">
      <span className="one-line">
        <strong>{label}</strong>{' '}
        <span className="muted">{chapters[position - 1]?.number !== null && chapters[position - 1]?.title}</span>
      </span>
      <IconButton
        icon={ChevronLeft}
        repeats
        label={t('bible.earlier')}
        disabled={position === 0}
        onClick={() => moveTo(position - 1)}
      />
      <input
        type="range"
        aria-label={t('bible.slider')}
        aria-valuetext={label}
        min={0}
        max={chapters.length}
        value={position}
        onChange={({ target }) => moveTo(target.valueAsNumber)}
      />
      <IconButton
        icon={ChevronRight}
        repeats
        label={t('bible.later')}
        disabled={position === chapters.length}
        onClick={() => moveTo(position + 1)}
      />
    </div>
  )
}
