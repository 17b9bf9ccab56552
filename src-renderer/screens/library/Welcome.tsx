import type { LucideIcon } from 'lucide-react'
import { setPreferences } from '../../app/preferences'
import { interfaceLanguage, languageOptions, useTranslation } from '../../i18n'
import { Button, Spinner } from '../../ui/Button'
import { Segments } from '../../ui/Segments'

/** One of the main ways to a work. */
export interface WayToStart {
  icon: LucideIcon
  label: string
  hint: string
  busy?: boolean
  run: () => void
}

interface Props {
  starts: readonly WayToStart[]
  others: readonly (readonly [label: string, run: () => void])[]
}

/** The library, while it has no work. */
export function Welcome({ starts, others }: Props) {
  const { t } = useTranslation()
  return (
    <div className="welcome">
      <Segments
        label={t('settings.language')}
        value={interfaceLanguage()}
        options={languageOptions}
        onChange={(language) => setPreferences({ language })}
      />
      <h2>{t('library.welcome')}</h2>
      <p className="muted pitch">{t('library.pitch')}</p>
      <div className="starts">
        {starts.map(({ icon: Icon, label, hint, busy, run }) => (
          <button key={label} className="start" onClick={run}>
            {busy ? <Spinner size={26} /> : <Icon size={26} strokeWidth={1.4} />}
            <strong>{label}</strong>
            <span className="muted">{hint}</span>
          </button>
        ))}
      </div>
      <p className="muted">{t('files.dropHint')}</p>
      <div className="row wrap">
        {others.map(([label, run]) => (
          <Button key={label} onClick={run}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  )
}
