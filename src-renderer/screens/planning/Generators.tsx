import { Plus } from 'lucide-react'
import { useState } from 'react'
import { roles } from '@shared/bible/built-in-types'
import { call } from '../../app/bridge'
import { useTyped } from '../../app/kept'
import { OpenWork, useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { SelectField, TextField } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { OpenJobs } from '../jobs/OpenJobs'
import { showBible } from '../links/to-bible'
import { EntityDialog } from '../memory/EntityDialogs'
import { useEntries } from '../memory/inputs'
import { useHasModel } from '../models/needs-model'
import { Suggestions } from '../proposals/Suggestions'
import { AskButton } from './asking'

type Kind = 'world' | 'cast'

const counts = { world: [3, 5, 8, 12], cast: [1, 2, 3, 5, 8, 12, 20, 40, 60] }
/** More characters than this are made by a job. */
const mostAtOnce = 8

const belongsTo = (kind: Kind, { catalog }: OpenWork, type: string) =>
  catalog.isA(type, 'character') === (kind === 'cast')

function ByHand({ kind, onClose }: { kind: Kind; onClose: () => void }) {
  const open = useWork()
  const led = useEntries().entries.some(({ role }) => role === 'protagonist')
  const type = open.catalog.under('entity').find(({ key }) => belongsTo(kind, open, key))?.key
  return <EntityDialog start={{ type, role: kind === 'cast' && !led ? 'protagonist' : null }} onClose={onClose} />
}

function Known({ kind }: { kind: Kind }) {
  const { t } = useTranslation()
  const open = useWork()
  const entries = useEntries()
    .entries.filter(({ type }) => belongsTo(kind, open, type))
    .sort((a, b) => Number(Boolean(b.role)) - Number(Boolean(a.role)))
  return (
    entries.length > 0 && (
      <div className="row wrap" role="group" aria-label={t('generators.known')}>
        <span className="muted">{t('generators.known')}</span>
        <Paged items={entries} size={24}>
          {({ id, name, typeLabel }) => (
            <button
              key={id}
              className="tag known-entry"
              title={typeLabel}
              onClick={() => showBible('entries', { entityId: id })}
            >
              {name}
            </button>
          )}
        </Paged>
      </div>
    )
  )
}

export function Generator({ kind }: { kind: Kind }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [brief, setBrief] = useTyped(`${kind} ${workId}`)
  const [count, setCount] = useState(kind === 'world' ? 5 : 3)
  const [role, setRole] = useState('')
  const [byHand, setByHand] = useState(false)
  const hasModel = useHasModel()

  const errand = kind === 'world' ? kind : count > mostAtOnce ? 'cast' : 'characters'
  const run = () =>
    errand === 'cast'
      ? call('generate.cast', { workId, brief, count, role }).then(() => ({ suggested: count }))
      : kind === 'world'
        ? call('generate.world', { workId, brief, count })
        : call('generate.characters', { workId, brief, count, role })
  return (
    <section className="stack generator" aria-label={t(`generators.${kind}.title`)}>
      <h2>{t(`generators.${kind}.title`)}</h2>
      <p className="muted">{t(`generators.${kind}.hint`)}</p>
      <div className="field-row" hidden={!hasModel}>
        <TextField
          label={t('planning.brief')}
          placeholder={t(`generators.${kind}.example`)}
          value={brief}
          onChange={({ target }) => setBrief(target.value)}
        />
        {kind === 'cast' && (
          <SelectField
            label={t('bible.role')}
            value={role}
            options={[
              ['', t('generators.anyRole')],
              ...roles.map((each) => [each, t(`bible.roles.${each}`, each)] as const),
            ]}
            onChange={({ target }) => setRole(target.value)}
          />
        )}
        <SelectField
          label={t('generators.count')}
          value={count}
          options={counts[kind].map((each) => [`${each}`, `${each}`])}
          onChange={({ target }) => setCount(Number(target.value))}
        />
      </div>
      <div className="row">
        <AskButton
          agent={kind === 'world' ? 'worldbuilder' : 'characters'}
          label={t(`generators.${kind}.ask`)}
          request={{ kind: errand, of: { count } }}
          priced
          run={run}
        />
        <Button icon={Plus} onClick={() => setByHand(true)}>
          {t(`generators.${kind}.byHand`)}
        </Button>
      </div>
      {kind === 'cast' && <OpenJobs kind="cast" workId={workId} />}
      <Suggestions sources={[kind]} />
      <Known kind={kind} />
      {byHand && <ByHand kind={kind} onClose={() => setByHand(false)} />}
    </section>
  )
}

export function Generators() {
  return (
    <div className="view-column">
      <Generator kind="world" />
      <Generator kind="cast" />
    </div>
  )
}
