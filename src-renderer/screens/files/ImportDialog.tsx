import { keepPreviousData } from '@tanstack/react-query'
import { Undo2 } from 'lucide-react'
import { useState } from 'react'
import { encodings, type Encoding, type ImportEdit } from '@shared/contract/files'
import type { Work } from '@shared/contract/works'
import { toFailure, type Failure } from '@shared/errors'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatLength, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { FailureNote } from '../../ui/FailureNote'
import { SelectField, TextField } from '../../ui/Field'
import { dotted } from '../../ui/words'
import { OpenJobs } from '../jobs/OpenJobs'
import { commitImport, openImport, type OpenImport } from './importing'
import { PreviewChapter } from './PreviewChapter'
import { PreviewList } from './PreviewList'

const modes = ['update', 'append'] as const
const mostWarnings = 200

interface ImportDialogProps {
  opened: OpenImport
  /** The work to import into. Without one, the import makes a new work. */
  work: Work | undefined
  onReopen: (opened: OpenImport) => void
  onClose: () => void
}

export function ImportDialog({ opened, work, onReopen, onClose }: ImportDialogProps) {
  const { t } = useTranslation()
  const { importId, language } = opened
  const [mode, setMode] = useState<(typeof modes)[number]>('update')
  const [edits, setEdits] = useState<ImportEdit[]>([])
  const [skip, setSkip] = useState<number[]>([])
  const [line, setLine] = useState<number>()
  const [unreadable, setUnreadable] = useState<Failure>()
  const choices = { importId, edits, into: work && { workId: work.id, mode } }
  const { data, error } = useRead('import.preview', choices, { gcTime: 0, placeholderData: keepPreviousData })
  const { chapters = [], warnings = [] } = data ?? {}
  const failure = unreadable ?? (error && toFailure(error))

  const firstChange = chapters.find(({ match }) => match?.state !== 'same')
  const selected =
    line === undefined ? (firstChange ?? chapters[0]) : chapters.findLast(({ at }, index) => at <= line || index === 0)
  const count = (state?: string) =>
    chapters.filter(({ at, match }) => match?.state === state && !skip.includes(at)).length
  const summary = work
    ? t('files.willMerge', { added: count(), updated: count('changed'), same: count('same') })
    : dotted(
        t('library.chapters', { count: chapters.filter(({ kind }) => kind === 'regular').length }),
        formatLength(
          chapters.reduce((sum, { length }) => sum + length, 0),
          language,
        ),
      )

  const release = () => void call('import.close', { importId }).catch(() => undefined)
  const reread = (encoding: Encoding) =>
    void openImport(opened.files, encoding)
      .then(onReopen)
      .then(release, (error: unknown) => setUnreadable(toFailure(error)))
  const run = (value: FormValues) => commitImport({ ...choices, skip, title: value('title') || undefined })

  return (
    <Dialog
      title={work ? t('files.importInto', { title: work.title }) : t('library.import')}
      onClose={() => {
        release()
        onClose()
      }}
      submit={{ label: t('files.import'), run }}
    >
      <div className="field-row">
        {work ? (
          <SelectField
            label={t('files.mode')}
            value={mode}
            onChange={({ target }) => setMode(target.value as typeof mode)}
            options={modes.map((each) => [each, t(`files.modes.${each}`)])}
          />
        ) : (
          <TextField name="title" label={t('work.title')} defaultValue={opened.title} required maxLength={200} />
        )}
        {opened.encoding && (
          <SelectField
            label={t('files.encoding')}
            value={opened.encoding}
            onChange={({ target }) => reread(target.value as Encoding)}
            options={encodings.map((each) => [each, each === 'GB18030' ? 'GB18030 (GBK)' : each])}
          />
        )}
      </div>
      <FailureNote failure={failure} />
      {warnings.length > 0 && (
        <ul className="import-warnings">
          {warnings.slice(0, mostWarnings).map(({ kind, heading, at, words }) => (
            <li key={`${kind}${at}`}>
              <button type="button" onClick={() => setLine(at ?? 0)}>
                {t(`library.warning.${kind}`, { heading, words })}
              </button>
            </li>
          ))}
          {warnings.length > mostWarnings && (
            <li>{t('library.moreWarnings', { count: warnings.length - mostWarnings })}</li>
          )}
        </ul>
      )}
      <div className="import-preview">
        <PreviewList
          chapters={chapters}
          language={language}
          selected={selected}
          onSelect={setLine}
          skip={work && skip}
          onSkip={setSkip}
        />
        {selected && (
          <PreviewChapter
            key={selected.at}
            importId={importId}
            language={language}
            work={work}
            chapter={selected}
            onEdit={(edit) => {
              setEdits([...edits, edit])
              setLine(edit.at)
            }}
          />
        )}
      </div>
      <div className="row">
        <span role="status">{data && summary}</span>
        <span className="spacer" />
        <Button
          kind="quiet"
          icon={Undo2}
          repeats
          disabled={edits.length === 0}
          onClick={() => setEdits(edits.slice(0, -1))}
        >
          {t('app.undo')}
        </Button>
      </div>
      <OpenJobs kind="import" />
    </Dialog>
  )
}
