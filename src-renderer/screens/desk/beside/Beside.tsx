import { ArrowLeftRight, X } from 'lucide-react'
import { useWork } from '../../../app/open-work'
import { usePreferences } from '../../../app/preferences'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { IconButton } from '../../../ui/Button'
import { FailureBoundary } from '../../../ui/FailureBoundary'
import { Select } from '../../../ui/Field'
import { Segments } from '../../../ui/Segments'
import { showBeside, useChapter, type BesideView } from '../../chapter/open-chapter'
import { ChapterField } from '../../memory/ChapterField'
import { useEntries } from '../../memory/inputs'
import { styleOf } from '../../settings/look'
import { ChapterBeside, EntryBeside, OutlineBeside } from './bodies'
import './beside.css'

const kinds = ['chapter', 'entry', 'outline'] as const

/** A second pane beside the page, to read while writing: another chapter, an entry or the outline. */
export function Beside({ view }: { view: BesideView }) {
  const { t } = useTranslation()
  const { chapters, positionOf, idAt, jumpTo } = useWork()
  const { chapter, ref } = useChapter()
  const { entries } = useEntries()
  const cast = useRead('bible.cast', ref, { enabled: view.kind === 'entry' }).data
  const position = positionOf(view.id) || Math.min(chapters.length, chapter.position > 1 ? chapter.position - 1 : 2)
  const entryId = (entries.find(({ id }) => id === view.id) ?? cast?.[0] ?? entries[0])?.id
  function swap(): void {
    showBeside({ kind: 'chapter', id: chapter.id })
    jumpTo(position, view.quote)
  }
  return (
    <aside className="beside" aria-label={t('beside.title')} style={styleOf(usePreferences())}>
      <header className="row wrap">
        <Segments
          label={t('beside.title')}
          value={view.kind}
          options={kinds.map((kind) => [kind, t(`beside.${kind}`)])}
          onChange={(kind) => showBeside({ kind })}
        />
        <span className="spacer" />
        {view.kind === 'chapter' && <IconButton icon={ArrowLeftRight} label={t('beside.swap')} onClick={swap} />}
        <IconButton icon={X} label={t('beside.close')} onClick={() => showBeside(null)} />
      </header>
      {view.kind === 'chapter' && (
        <ChapterField
          label={t('beside.chapter')}
          position={position}
          onChange={(chosen) => showBeside({ kind: 'chapter', id: idAt(chosen) ?? undefined })}
        />
      )}
      {view.kind === 'entry' && entryId && (
        <Select
          fills
          label={t('beside.entry')}
          value={entryId}
          options={entries.map(({ id, name }) => [id, name])}
          onChange={(id) => showBeside({ kind: 'entry', id })}
        />
      )}
      <FailureBoundary key={`${view.kind} ${position} ${entryId}`}>
        <div className="beside-body stack" tabIndex={0}>
          {view.kind === 'chapter' && <ChapterBeside chapterId={idAt(position) ?? chapter.id} view={view} />}
          {view.kind === 'entry' &&
            (entryId ? <EntryBeside entityId={entryId} /> : <p className="muted">{t('beside.noEntries')}</p>)}
          {view.kind === 'outline' && <OutlineBeside />}
        </div>
      </FailureBoundary>
    </aside>
  )
}
