import { Plus } from 'lucide-react'
import { useDeferredValue, useState } from 'react'
import { useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Select } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { SearchBox } from '../../ui/SearchBox'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { EntityDialog } from '../memory/EntityDialogs'
import { EntityPage } from './EntityPage'

export function Entries() {
  const { t } = useTranslation()
  const { catalog } = useWork()
  const [search, setSearch] = useState('')
  const [type, setType] = useState('entity')
  const [creating, setCreating] = useState(false)
  const { data: found } = useRead(
    'bible.entries',
    { ...useAsOf().input, search: useDeferredValue(search) },
    keepingPrevious,
  )
  const rank = ({ role, type }: { role: string | null; type: string }) =>
    role === 'protagonist' ? -2 : role ? -1 : catalog.types.findIndex(({ key }) => key === type)
  const entries = found?.filter((entry) => catalog.isA(entry.type, type)).sort((a, b) => rank(a) - rank(b)) ?? []
  const entityId = useNavigation((navigation) => navigation.entityId) ?? entries[0]?.id
  const narrowed = search !== '' || type !== 'entity'
  const create = (label: string) => (
    <Button icon={Plus} onClick={() => setCreating(true)}>
      {label}
    </Button>
  )

  return (
    <div className="split-view">
      <nav className="side-list" aria-label={t('bible.part.entries')}>
        <SearchBox label={t('bible.search')} value={search} onChange={setSearch} />
        <div className="row">
          <Select
            fills
            label={t('bible.type')}
            value={type}
            options={[
              ['entity', t('bible.allTypes')],
              ...catalog.under('entity').map(({ key, label }) => [key, label] as const),
            ]}
            onChange={setType}
          />
          {create(t('bible.newEntry'))}
        </div>
        <div className="side-items">
          <Paged items={entries} size={100}>
            {({ id, name, typeLabel, role }) => (
              <button key={id} aria-current={id === entityId} onClick={() => useNavigation.setState({ entityId: id })}>
                <span className="one-line">{name}</span>
                <small className="muted">{role ? t(`bible.roles.${role}`, role) : typeLabel}</small>
              </button>
            )}
          </Paged>
        </div>
      </nav>
      <div className="view-body">
        {entityId ? (
          <EntityPage key={entityId} entityId={entityId} />
        ) : (
          found && (
            <Empty
              title={t(narrowed ? 'bible.noMatch' : 'bible.empty')}
              action={!narrowed && create(t('bible.firstEntry'))}
            >
              {t(narrowed ? 'bible.noMatchHint' : 'bible.emptyHint')}
            </Empty>
          )
        )}
      </div>
      {creating && (
        <EntityDialog
          start={{ name: entries.length === 0 ? search : '', type: type === 'entity' ? undefined : type }}
          onClose={() => setCreating(false)}
        />
      )}
    </div>
  )
}
