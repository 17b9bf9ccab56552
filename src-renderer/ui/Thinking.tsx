import { useTranslation } from '../i18n'
import { Button } from './Button'
import { Dot } from './Card'

/** Shown instead of the button that asked a model, with Stop, until the model answers. */
export function Thinking({ onStop }: { onStop: () => void }) {
  const { t } = useTranslation()
  return (
    <span className="row" role="status">
      <Dot tone="good" look="working" />
      <span className="muted one-line">{t('planning.thinking')}</span>
      <Button kind="quiet" onClick={onStop}>
        {t('app.stop')}
      </Button>
    </span>
  )
}
