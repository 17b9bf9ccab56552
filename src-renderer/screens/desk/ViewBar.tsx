import type { ParseKeys } from 'i18next'
import type { ComponentType } from 'react'
import { useCommands } from '../../app/commands'
import { lazily } from '../../app/lazily'
import { showView, useNavigation, type ViewName } from '../../app/navigation'
import { useTranslation } from '../../i18n'
import { Inbox } from '../proposals/Inbox'
import { InboxCount } from '../proposals/InboxCount'
import { Board } from '../threads/Board'

export interface View {
  label: ParseKeys
  /** Fills the desk, inside `OpenWorkContext`. Writing has none: it is the desk itself. */
  Screen?: ComponentType
  /** Shown after the label. */
  Badge?: ComponentType
  /** Left out of the top bar: the palette and links lead to it. */
  unlisted?: boolean
}

/** The parts of a work, in the order of the top bar. */
export const views = {
  write: { label: 'views.write' },
  planning: { label: 'planning.title', Screen: lazily(() => import('../planning/Planning'), 'Planning') },
  bible: { label: 'views.bible', Screen: lazily(() => import('../bible/Bible'), 'Bible') },
  threads: { label: 'views.threads', Screen: Board },
  serial: { label: 'serial.title', Screen: lazily(() => import('../serial/Serial'), 'Serial') },
  craft: { label: 'craft.title', Screen: lazily(() => import('../review/craft/Craft'), 'Craft') },
  inbox: { label: 'views.inbox', Screen: Inbox, Badge: InboxCount },
  reports: { label: 'reports.title', Screen: lazily(() => import('../reports/Reports'), 'Reports') },
  catchUp: { label: 'catchUp.title', Screen: lazily(() => import('../catch-up/CatchUp'), 'CatchUp'), unlisted: true },
} satisfies Record<ViewName, View>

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
