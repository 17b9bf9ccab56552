import { Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { roles } from '@shared/bible/built-in-types'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { showBible } from '../bible/place'
import { useEntries } from '../memory/inputs'
import { Suggestions } from '../suggestions/Suggestions'
import { AskButton } from './asking'

type Kind = 'world' | 'cast'

const counts = { world: [3, 5, 8, 12], cast: [1, 2, 3, 5, 8] }

function useRoles(): [string, string][] {
  const { t } = useTranslation()
  return [
    ['', t('generators.anyRole')],
    ...roles.map((role): [string, string] => [role, t(`bible.roles.${role}`, role)]),
  ]
}

function useTypes(kind: Kind) {
  const { catalog } = useWork()
  return catalog.under('entity').filter(({ key }) => catalog.isA(key, 'character') === (kind === 'cast'))
}

function ByHand({ kind, onClose }: { kind: Kind; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [types, roleOptions] = [useTypes(kind), useRoles()]
  async function run(value: FormValues): Promise<void> {
    const entity = { workId, name: value('name'), type: value('type') || 'character', role: value('role') || null }
    const { id } = await call('entities.create', entity)
    const description = value('description').trim()
    if (description) await call('facts.record', { workId, subject: id, field: 'description', value: description })
  }
  return (
    <Dialog title={t(`generators.${kind}.byHand`)} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <div className="field-row">
        <TextField name="name" label={t('suggestions.name')} required maxLength={200} />
        {kind === 'cast' ? (
          <SelectField name="role" label={t('bible.role')} options={roleOptions} />
        ) : (
          <SelectField name="type" label={t('bible.type')} options={types.map(({ key, label }) => [key, label])} />
        )}
      </div>
      <TextArea name="description" label={t('generators.description')} maxLength={20_000} />
    </Dialog>
  )
}

function Known({ kind }: { kind: Kind }) {
  const { t } = useTranslation()
  const types = useTypes(kind)
  const entries = useEntries()
    .entries.filter(({ type }) => types.some(({ key }) => key === type))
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
  const [brief, setBrief] = useState('')
  const [count, setCount] = useState(kind === 'world' ? 5 : 3)
  const [role, setRole] = useState('')
  const [byHand, setByHand] = useState(false)
  const roleOptions = useRoles()
  const run = () =>
    kind === 'world'
      ? call('generate.world', { workId, brief, count })
      : call('generate.characters', { workId, brief, count, role })
  return (
    <section className="stack generator" aria-label={t(`generators.${kind}.title`)}>
      <h2>{t(`generators.${kind}.title`)}</h2>
      <p className="muted">{t(`generators.${kind}.hint`)}</p>
      <div className="field-row">
        <TextField
          label={t('outline.brief')}
          placeholder={t(`generators.${kind}.example`)}
          value={brief}
          onChange={({ target }) => setBrief(target.value)}
        />
        {kind === 'cast' && (
          <SelectField
            label={t('bible.role')}
            value={role}
            options={roleOptions}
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
          errand={{ kind: kind === 'world' ? 'world' : 'characters', of: { count } }}
          priced
          run={run}
        />
        <Button icon={Plus} onClick={() => setByHand(true)}>
          {t(`generators.${kind}.byHand`)}
        </Button>
      </div>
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
