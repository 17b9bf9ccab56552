import { useTranslation } from 'react-i18next'
import { useCommands } from '../../app/commands'
import { showView, useNavigation, type ViewName } from '../../app/navigation'
import { views, type View } from './views'

const all = Object.entries(views) as [ViewName, View][]
const listed = all.filter(([, { unlisted }]) => !unlisted).map(([name]) => name)

export function ViewBar() {
  const { t } = useTranslation()
  const view = useNavigation((navigation) => navigation.view)
  useCommands(
    all.map(([name, { label }]) => ({
      label: t('palette.goTo', { place: t(label) }),
      keys: listed.slice(0, 9).includes(name) ? `$mod+Digit${listed.indexOf(name) + 1}` : undefined,
      menu: 'go',
      run: () => showView(name),
    })),
  )
  return (
    <nav className="views" aria-label={t('views.label')}>
      {all.map(
        ([name, { label, Badge, unlisted }]) =>
          (!unlisted || name === view) && (
            <button key={name} data-view={name} aria-current={name === view} onClick={() => showView(name)}>
              {t(label)}
              {Badge && <Badge />}
            </button>
          ),
      )}
    </nav>
  )
}
