import { Scissors, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { Entry } from '@shared/contract/bible'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Input, Select } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { Tick } from '../../ui/Tick'
import { OpenJobs } from '../jobs/OpenJobs'
import { retract } from '../memory/Stamp'
import { useHasModel } from '../models/needs-model'
import { LastPassDialog } from './LastPass'

/** A name that was an entry is one again. An alias becomes an entry of its own. */
async function part(workId: string, { id: entityId, type }: Entry, name: string): Promise<void> {
  const own = (await call('bible.profile', { workId, entityId }))?.names.find((each) => each.name === name)
  if (!own) return
  if (own.merged) await call('memory.setRetracted', { workId, id: own.id, retracted: true })
  else await call('entities.create', { workId, name, type, aliasId: own.id })
}

function Person({ entry, ticked, onTick }: { entry: Entry; ticked: boolean; onTick: (ticked: boolean) => void }) {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { id: entityId, name, aliases, type, role } = entry
  return (
    <div className="row person" role="group" aria-label={name}>
      <Tick label={<strong>{name}</strong>} checked={ticked} onChange={onTick} />
      <div className="row wrap spacer">
        {aliases.map((alias) => (
          <span key={alias} className="chip row">
            {alias}
            <IconButton
              icon={Scissors}
              label={t('people.part', { name: alias })}
              onClick={() => act(() => part(workId, entry, alias))}
            />
          </span>
        ))}
      </div>
      <Select
        label={t('people.typeOf', { name })}
        value={type}
        options={catalog.under('entity').map(({ key, label }) => [key, label])}
        onChange={(chosen) => act(() => call('entities.update', { workId, entityId, role, type: chosen }))}
      />
      <IconButton icon={Trash2} label={t('people.drop', { name })} onClick={() => retract(workId, entityId)} />
    </div>
  )
}

/** Every entry with all its names, people first, to be joined, parted, retyped or dropped. */
export function WhoIsWho() {
  const { t } = useTranslation()
  const { workId, catalog } = useWork()
  const { data: entries } = useRead('bible.entries', { workId })
  const { data: doubles = [] } = useRead('catchUp.doubles', { workId }, { gcTime: 0 })
  const [tickedIds, setTickedIds] = useState<string[]>([])
  const [words, setWords] = useState('')
  const [busy, run] = useAction()
  const [asking, setAsking] = useState(false)
  const hasModel = useHasModel()
  if (!entries) return null
  if (entries.length === 0)
    return (
      <div className="view-body">
        <Empty title={t('people.empty')}>{t('people.emptyHint')}</Empty>
      </div>
    )

  const byId = new Map(entries.map((entry) => [entry.id, entry]))
  const entriesOf = (ids: string[]) => ids.flatMap((id) => byId.get(id) ?? [])
  /** They are one from the start, under the first one's name. */
  function joinButton([main, ...others]: Entry[]) {
    async function join(intoId: string): Promise<void> {
      await Promise.all(
        others.map(({ id: entityId }) => call('entities.merge', { workId, entityId, intoId, since: null })),
      )
      setTickedIds([])
    }
    const ready = main && others.length > 0
    return (
      <Button
        kind={ready ? 'primary' : 'plain'}
        disabled={busy || !ready}
        onClick={() => main && run(() => join(main.id))}
      >
        {ready ? t('people.joinAs', { name: main.name }) : t('people.join')}
      </Button>
    )
  }
  const likely = doubles.map(entriesOf).filter(({ length }) => length > 1)
  const isPerson = ({ type }: Entry) => Number(catalog.isA(type, 'character'))
  const listed = entries
    .filter(
      ({ id, name, aliases }) =>
        tickedIds.includes(id) ||
        [name, ...aliases].some((each) => each.toLowerCase().includes(words.trim().toLowerCase())),
    )
    .sort((a, b) => isPerson(b) - isPerson(a))
  return (
    <div className="view-body">
      <div className="view-column">
        {likely.length > 0 && (
          <Section landmark title={t('people.likely')}>
            <div className="card">
              <Paged items={likely} size={10}>
                {(group) => (
                  <div key={group[0]?.id} className="row">
                    <span className="spacer">{group.map(({ name }) => name).join(' / ')}</span>
                    {joinButton(group)}
                  </div>
                )}
              </Paged>
            </div>
          </Section>
        )}
        <div className="row">
          <p className="muted small spacer">{t('people.hint')}</p>
          {hasModel && <Button onClick={() => setAsking(true)}>{t('people.askModel')}</Button>}
        </div>
        {asking && <LastPassDialog onClose={() => setAsking(false)} />}
        <OpenJobs kind="parse" workId={workId} />
        <div className="row people-tools">
          <Input
            type="search"
            aria-label={t('people.find')}
            placeholder={t('people.find')}
            value={words}
            onChange={({ target }) => setWords(target.value)}
          />
          {joinButton(entriesOf(tickedIds))}
        </div>
        <div className="card divided">
          <Paged items={listed}>
            {(entry) => (
              <Person
                key={entry.id}
                entry={entry}
                ticked={tickedIds.includes(entry.id)}
                onTick={(on) => setTickedIds(on ? [...tickedIds, entry.id] : tickedIds.filter((id) => id !== entry.id))}
              />
            )}
          </Paged>
        </div>
      </div>
    </div>
  )
}
