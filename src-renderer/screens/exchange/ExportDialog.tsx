import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import { exportFormats, type ExportFormat } from '@shared/contract/export'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import { call } from '../../app/bridge'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'
import { saveFile } from './files'
import { OpenJobs } from '../jobs/OpenJobs'

interface ExportDialogProps {
  work: Work
  chapters: readonly ListedChapter[]
  /** Where a range starts, until the author says otherwise. */
  position: number
  onClose: () => void
}

export function ExportDialog({ work, chapters, position, onClose }: ExportDialogProps) {
  const { t } = useTranslation()
  const [scope, setScope] = useState('work')
  const volumes = new Map(
    chapters.flatMap(({ volumeId, volume }) => (volumeId && volume ? [[volumeId, volume] as const] : [])),
  )
  const places = () => chapters.map((chapter) => [String(chapter.position), chapterHeading(work, chapter)] as const)

  function rangeOf(value: FormValues) {
    const ends = [Number(value('from')), Number(value('to'))]
    if (scope === 'range') return { from: Math.min(...ends), to: Math.max(...ends) }
    const inside = chapters.filter(({ volumeId }) => volumeId === scope)
    return { from: inside[0]?.position, to: inside.at(-1)?.position }
  }
  async function run(value: FormValues): Promise<void> {
    const format = value('format') as ExportFormat
    await saveFile(
      await call('export.file', { workId: work.id, format, perChapter: value('perChapter') !== '', ...rangeOf(value) }),
    )
  }

  return (
    <Dialog
      title={t('exchange.exportTitle', { title: work.title })}
      onClose={onClose}
      submit={{ label: t('exchange.export'), run }}
    >
      <SelectField
        name="format"
        label={t('exchange.format')}
        options={exportFormats.map((each) => [each, t(`exchange.formats.${each}`)])}
      />
      <SelectField
        label={t('exchange.scope')}
        value={scope}
        onChange={({ target }) => setScope(target.value)}
        options={[['work', t('exchange.wholeWork')], ...volumes, ['range', t('exchange.range')]]}
      />
      {scope === 'range' && (
        <div className="field-row">
          <SelectField name="from" label={t('exchange.from')} defaultValue={position} options={places()} />
          <SelectField name="to" label={t('exchange.to')} defaultValue={chapters.length} options={places()} />
        </div>
      )}
      <label className="row">
        <input type="checkbox" name="perChapter" />
        {t('exchange.perChapter')}
      </label>
      <OpenJobs kind="export" />
    </Dialog>
  )
}
