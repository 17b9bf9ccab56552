import { useState } from 'react'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useTranslation } from '../../../i18n'

/** The drift past which a paragraph is noted. It is stored when the slider is let go. */
export function Threshold({ workId, value }: { workId: string; value: number }) {
  const { t } = useTranslation()
  const [moved, setMoved] = useState<{ from: number; to: number }>()
  const threshold = moved?.from === value ? moved.to : value
  const store = () => threshold !== value && act(() => call('style.setThreshold', { workId, threshold }))
  return (
    <label className="row muted small">
      {t('style.threshold')}
      <input
        type="range"
        className="spacer"
        min={0}
        max={100}
        step={5}
        value={threshold}
        onChange={({ target }) => setMoved({ from: value, to: target.valueAsNumber })}
        onPointerUp={store}
        onKeyUp={store}
      />
      <span aria-hidden>{threshold}</span>
    </label>
  )
}
