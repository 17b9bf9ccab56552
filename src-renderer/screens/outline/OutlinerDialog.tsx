import { useTranslation } from 'react-i18next'
import { mostOutlined } from '@shared/contract/generators'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { useAsking } from './asking'

export interface Outlining {
  /** The position that it starts at, unless the author says otherwise. */
  from: number
  replan?: boolean
  inVolume?: string
}

export function OutlinerDialog({ from, replan, inVolume, onClose }: Outlining & { onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, chapters, numberAt, positionOfNumber } = useWork()
  const { ask } = useAsking('outliner')
  const ahead = Math.max(1, Math.min(mostOutlined, chapters.length - from + 1))
  const title = t(replan ? 'outline.replan' : inVolume ? 'outline.fillVolume' : 'outline.fill')
  function run(value: FormValues): void {
    const range = { from: inVolume ? from : positionOfNumber(Number(value('from'))), count: Number(value('count')) }
    ask('', () => call('generate.outline', { workId, ...range, replan, inVolume, brief: value('brief') }))
  }
  return (
    <Dialog title={title} onClose={onClose} submit={{ label: t('outline.begin'), run }}>
      <p className="muted">{t(replan ? 'outline.replanHint' : 'outline.fillHint')}</p>
      <div className="field-row">
        <TextField
          name="from"
          type="number"
          label={t('outline.from')}
          min={1}
          max={numberAt(chapters.length) + 1}
          required
          readOnly={inVolume !== undefined}
          defaultValue={numberAt(from - 1) + 1}
        />
        <TextField
          name="count"
          type="number"
          label={t('outline.count')}
          min={1}
          max={mostOutlined}
          required
          defaultValue={replan ? ahead : 10}
        />
      </div>
      <TextArea name="brief" label={t('outline.brief')} placeholder={t('app.optional')} />
    </Dialog>
  )
}
