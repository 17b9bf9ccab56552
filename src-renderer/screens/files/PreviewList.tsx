import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useRef } from 'react'
import type { PreviewedChapter } from '@shared/contract/files'
import type { Language } from '@shared/prose/text'
import { formatLength, useTranslation } from '../../i18n'

const rowHeight = 30

interface PreviewListProps {
  chapters: readonly PreviewedChapter[]
  language: Language
  selected: PreviewedChapter | undefined
  onSelect: (line: number) => void
  /** The lines of the chapters that are left out. Only an import into a work can leave any out. */
  skip: readonly number[] | undefined
  onSkip: (skip: number[]) => void
}

export function PreviewList({ chapters, language, selected, onSelect, skip, onSkip }: PreviewListProps) {
  const { t } = useTranslation()
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised by a compiler
  const list = useVirtualizer({
    count: chapters.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  })
  const position = selected?.position
  useEffect(() => {
    if (position) list.scrollToIndex(position - 1)
  }, [list, position])

  return (
    <div ref={scroller} className="preview-list">
      <ul style={{ height: list.getTotalSize() }} aria-label={t('files.chapters')}>
        {list.getVirtualItems().map(({ index, start }) => {
          const chapter = chapters[index]
          if (!chapter) return null
          const { at, number, kind, title, length, match, volume, volumeAt } = chapter
          const kindName = t(`files.kinds.${kind}`)
          const state = match?.state ?? 'new'
          const changes = state === 'new' || state === 'changed'
          return (
            <li key={index} ref={list.measureElement} data-index={index} style={{ top: start }}>
              {volumeAt !== null && <h3 className="one-line muted">{volume}</h3>}
              <div className="row" aria-current={chapter === selected}>
                {skip && (
                  <input
                    type="checkbox"
                    aria-label={t('files.include', { title })}
                    disabled={!changes}
                    checked={changes && !skip.includes(at)}
                    onChange={({ target }) =>
                      onSkip(target.checked ? skip.filter((each) => each !== at) : [...skip, at])
                    }
                  />
                )}
                <button type="button" className="row" onClick={() => onSelect(at)}>
                  <span className="muted">
                    {kind === 'regular' ? (skip ? match?.number : number) : title !== kindName && kindName}
                  </span>
                  <span className="one-line spacer">{title || t('files.untitled')}</span>
                  <small className={skip ? `state-${state}` : 'muted'}>
                    {skip ? t(`files.states.${state}`) : formatLength(length, language)}
                  </small>
                </button>
              </div>
            </li>
          )
        })}
      </ul>
    </div>
  )
}
