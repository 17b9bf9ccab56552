import { useState } from 'react'
import { mostOutlined } from '@shared/contract/generators'
import { call } from '../../app/bridge'
import { useTyped } from '../../app/kept'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { Price } from '../jobs/Price'
import { NeedsModel, useHasModel } from '../models/needs-model'
import { useAsking, useRequestPrice } from './asking'

export interface Outlining {
  /** The position that it starts at, unless the author says otherwise. */
  from: number
  replan?: boolean
  inVolume?: string
}

export function OutlinerDialog({ from, replan, inVolume, onClose }: Outlining & { onClose: () => void }) {
  const { t } = useTranslation()
  const { work, workId, chapters, numberAt, positionOfNumber } = useWork()
  const { ask } = useAsking('outliner')
  const ahead = Math.max(1, Math.min(mostOutlined, chapters.length - from + 1))
  const title = t(replan ? 'planning.replan' : inVolume ? 'planning.fillVolume' : 'planning.fill')
  const [first, setFirst] = useState(chapters[from - 1]?.number ?? numberAt(from - 1) + 1)
  const [count, setCount] = useState(replan ? ahead : 10)
  const [brief, setBrief] = useTyped(`outliner ${workId}`)
  const [withSecrets, setWithSecrets] = useState(false)
  const range = { from: inVolume ? from : positionOfNumber(first, from), count, replan, inVolume, withSecrets }
  const hasModel = useHasModel()
  const { data: quote, error } = useRequestPrice({ kind: 'outline', of: range })
  function run(): void {
    ask('', async () => {
      const offered = await call('generate.outline', { workId, ...range, brief })
      setBrief('')
      return offered
    })
  }
  return (
    <Dialog title={title} onClose={onClose} submit={{ label: t('app.start'), run, disabled: !hasModel }}>
      <p className="muted">{t(replan ? 'planning.replanHint' : 'planning.fillHint')}</p>
      <div className="field-row">
        <TextField
          name="from"
          type="number"
          label={t('planning.from')}
          min={work.restartsInVolumes ? Math.min(1, work.firstNumber) : work.firstNumber}
          max={work.restartsInVolumes ? undefined : numberAt(chapters.length) + 1}
          required
          readOnly={inVolume !== undefined}
          defaultValue={first}
          onChange={({ target }) => target.validity.valid && setFirst(Number(target.value))}
        />
        <TextField
          name="count"
          type="number"
          label={t('planning.count')}
          min={1}
          max={mostOutlined}
          required
          defaultValue={count}
          onChange={({ target }) => target.validity.valid && setCount(Number(target.value))}
        />
      </div>
      <TextArea
        label={t('planning.brief')}
        placeholder={t('app.optional')}
        value={brief}
        onChange={({ target }) => setBrief(target.value)}
      />
      <Tick
        label={t('planning.withSecrets')}
        hint={t('planning.withSecretsHint')}
        checked={withSecrets}
        onChange={setWithSecrets}
      />
      {hasModel === false && <NeedsModel />}
      {hasModel && <Price quote={quote} error={error} />}
    </Dialog>
  )
}
