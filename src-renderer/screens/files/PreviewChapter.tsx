import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowUpToLine, Scissors } from 'lucide-react'
import { useRef } from 'react'
import { chapterKind } from '@shared/contract/chapters'
import type { ImportEdit, PreviewedChapter } from '@shared/contract/files'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import type { Language } from '@shared/prose/text'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Marked } from '../../ui/Changes'
import { Select } from '../../ui/Field'

interface Stretch {
  importId: string
  from: number
  to: number
}

function Paragraphs({ stretch, onSplit }: { stretch: Stretch; onSplit: (line: number) => void }) {
  const { t } = useTranslation()
  const { data: lines = [] } = useRead('import.lines', stretch, { gcTime: 0 })
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised by a compiler
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 60,
    overscan: 6,
  })
  return (
    <div ref={scroller} className="preview-text">
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li key={index} ref={list.measureElement} data-index={index} style={{ top: start }}>
            <IconButton icon={Scissors} label={t('files.split')} onClick={() => onSplit(stretch.from + index)} />
            <p>{lines[index]}</p>
          </li>
        ))}
      </ul>
    </div>
  )
}

function Changes({ stretch, workId, chapterId }: { stretch: Stretch; workId: string; chapterId: string }) {
  const { data: parts = [] } = useRead('import.difference', { ...stretch, workId, chapterId }, { gcTime: 0 })
  return (
    <div className="preview-text changes">
      <Marked difference={parts} />
    </div>
  )
}

interface PreviewChapterProps {
  importId: string
  language: Language
  work: Work | undefined
  chapter: PreviewedChapter
  onEdit: (edit: ImportEdit) => void
}

export function PreviewChapter({ importId, language, work, chapter, onEdit }: PreviewChapterProps) {
  const { t } = useTranslation()
  const { at, from, to, kind, title, match, position, volumeAt } = chapter
  const stretch = { importId, from, to }
  const kinds = [...chapterKind.options, ...(at < from ? ['volume' as const] : [])]
  return (
    <section className="preview-chapter">
      <header className="row">
        <h3 className="one-line spacer">
          {work && match ? t('files.matches', { heading: chapterHeading(work, match) }) : title}
        </h3>
        {volumeAt !== null && volumeAt < at && (
          <Button onClick={() => onEdit({ at: volumeAt, as: 'text' })}>{t('files.notVolume')}</Button>
        )}
        <Select
          label={t('files.kind')}
          value={kind}
          options={kinds.map((each) => [each, t(`files.kinds.${each}`)])}
          onChange={(as) => onEdit({ at, as })}
        />
        <Button icon={ArrowUpToLine} disabled={position === 1} onClick={() => onEdit({ at, as: 'text' })}>
          {t('files.merge')}
        </Button>
      </header>
      <div lang={language}>
        {work && match && match.state !== 'same' ? (
          <Changes stretch={stretch} workId={work.id} chapterId={match.chapterId} />
        ) : (
          <Paragraphs stretch={stretch} onSplit={(line) => onEdit({ at: line, as: 'regular' })} />
        )}
      </div>
    </section>
  )
}
