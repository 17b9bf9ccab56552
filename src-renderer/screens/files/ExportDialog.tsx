import { useState } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import { exportFormats, type ExportFormat } from '@shared/contract/files'
import type { Work } from '@shared/contract/works'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { saveFile } from '../../ui/download'
import { SelectField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { toast } from '../../ui/Toasts'
import { OpenJobs } from '../jobs/OpenJobs'
import { useChapterRange } from '../memory/ChapterField'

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
  const { fields, ...range } = useChapterRange(position, chapters.length)

  function chosenRange() {
    if (scope === 'range') return range
    const inside = chapters.filter(({ volumeId }) => volumeId === scope)
    return { from: inside[0]?.position, to: inside.at(-1)?.position }
  }
  async function run(value: FormValues): Promise<void> {
    const format = value('format') as ExportFormat
    const file = await call('export.file', {
      workId: work.id,
      format,
      perChapter: value('perChapter') !== '',
      ...chosenRange(),
    })
    await saveFile(file)
    toast(t('files.exported', { name: file.fileName }), { tone: 'good' })
  }

  return (
    <Dialog
      title={t('files.exportTitle', { title: work.title })}
      onClose={onClose}
      submit={{ label: t('files.export'), run }}
    >
      <SelectField
        name="format"
        label={t('files.format')}
        options={exportFormats.map((each) => [each, t(`files.formats.${each}`)])}
      />
      <SelectField
        label={t('files.scope')}
        value={scope}
        onChange={({ target }) => setScope(target.value)}
        options={[['work', t('files.wholeWork')], ...volumes, ['range', t('files.range')]]}
      />
      {scope === 'range' && fields}
      <Tick name="perChapter" label={t('files.perChapter')} />
      <OpenJobs kind="export" />
    </Dialog>
  )
}
