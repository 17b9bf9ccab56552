import '../../app/native-menus'
import { Search, Settings } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useCommands } from '../../app/commands'
import { describeKeys } from '../../app/keys'
import { goTo, sectionLabels, sectionNames, showSettings, useNavigation } from '../../app/navigation'
import { setPreferences } from '../../app/preferences'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { ModelNotices } from '../models/ModelNotices'
import { ProviderOffer } from '../models/needs-model'
import { Palette } from './Palette'
import { RecentActs } from './RecentActs'

const paletteKeys = '$mod+KeyK'

function toggleNight(): void {
  setPreferences({ theme: document.documentElement.dataset.theme === 'night' ? 'paper' : 'night' })
}

interface Props {
  children: ReactNode
  tools?: ReactNode
  hidden?: boolean
  /** Shows the word "Library" beside the logo, which leads there. */
  inWork?: boolean
}

export function TopBar({ children, tools, hidden, inWork }: Props) {
  const { t } = useTranslation()
  const inSettings = useNavigation((navigation) => navigation.inSettings)
  const [paletteOpen, setPaletteOpen] = useState(false)
  const [actsOpen, setActsOpen] = useState(false)
  useCommands([
    { label: t('palette.title'), keys: paletteKeys, menu: 'go', run: () => setPaletteOpen(true) },
    { label: t('library.title'), menu: 'file', run: () => goTo(null) },
    { label: t('settings.title'), keys: '$mod+Comma', menu: 'file', run: () => showSettings(true) },
    { label: t('acts.recent'), menu: 'edit', run: () => setActsOpen(true) },
    { label: t('look.toggleNight'), menu: 'view', run: toggleNight },
    ...sectionNames.map((name) => ({
      label: t('palette.section', { section: t(sectionLabels[name]) }),
      run: () => showSettings(true, name),
    })),
  ])
  return (
    <>
      <header className="top-bar" hidden={hidden}>
        <button
          className="row home"
          aria-label={t('library.title')}
          title={t('library.title')}
          onClick={() => goTo(null)}
        >
          <span className="seal">伏</span>
          {inWork && <span className="crumb">{t('library.title')}</span>}
        </button>
        {children}
        <span className="spacer" />
        <ModelNotices />
        <button className="palette-button" aria-label={t('palette.title')} onClick={() => setPaletteOpen(true)}>
          <Search size={14} />
          <span>{t('palette.title')}</span>
          <kbd>{describeKeys(paletteKeys)}</kbd>
        </button>
        {tools}
        {!inSettings && <IconButton icon={Settings} label={t('settings.title')} onClick={() => showSettings(true)} />}
      </header>
      {paletteOpen && <Palette onClose={() => setPaletteOpen(false)} />}
      {actsOpen && <RecentActs onClose={() => setActsOpen(false)} />}
      <ProviderOffer />
    </>
  )
}
