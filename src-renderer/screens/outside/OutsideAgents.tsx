import './outside.css'
import { useState } from 'react'
import type { Output } from '@shared/contract'
import type { Launch } from '@shared/contract/outside'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { CopyButton } from '../../ui/CopyButton'
import { Section } from '../../ui/Section'
import { Segments } from '../../ui/Segments'
import { Tick } from '../../ui/Tick'
import { dotted } from '../../ui/words'
import { phraseOr } from '../models/run-words'
import { clients, type ClientId } from './configurations'

const clientOptions = Object.entries(clients).map(([id, { name }]) => [id as ClientId, name] as const)

function Connect({ launch }: { launch: Launch }) {
  const { t } = useTranslation()
  const [client, setClient] = useState<ClientId>('claudeCode')
  const ownDatabase = useRead('storage.status', {}).data?.fixed
  const configuration = clients[client].configuration(launch)
  return (
    <Section title={t('outside.title')} hint={t('outside.about')}>
      <div className="row wrap">
        <Segments label={t('outside.client')} value={client} options={clientOptions} onChange={setClient} />
      </div>
      <p>{t(`outside.where.${client}`)}</p>
      <pre className="card configuration" role="group" aria-label={t('outside.configuration')}>
        {configuration}
      </pre>
      {ownDatabase && <p className="alert">{t('outside.ownDatabase')}</p>}
      <div className="row">
        <span className="muted spacer">{t('outside.tryIt')}</span>
        <CopyButton key={client} label={t('outside.copy')} text={() => configuration} />
      </div>
    </Section>
  )
}

function Works({ works }: Pick<Output<'outside.setup'>, 'works'>) {
  const { t } = useTranslation()
  return (
    <Section title={t('outside.works')} hint={t('outside.worksHint')}>
      {works.length === 0 && <p className="muted">{t('outside.noWorks')}</p>}
      {works.map(({ id: workId, title, open, local }) => (
        <Tick
          key={workId}
          label={title}
          hint={local && t('outside.local')}
          checked={open}
          onChange={(open) => act(() => call('outside.setOpen', { workId, open }))}
        />
      ))}
    </Section>
  )
}

function Calls() {
  const { t } = useTranslation()
  const calls = useRead('outside.calls', {}).data
  return (
    <Section title={t('outside.calls')} landmark>
      {calls?.length === 0 && <p className="muted">{t('outside.noCalls')}</p>}
      <ul className="card tool-calls" hidden={!calls?.length}>
        {calls?.map(({ id, client, tool, work, position, refused, at }) => (
          <li key={id} className="row">
            <strong className="one-line">{client}</strong>
            <span className="spacer one-line">
              {phraseOr('outside.tool', tool)}{' '}
              <span className="muted">{dotted(work, position !== null && t('outside.position', { position }))}</span>
            </span>
            {refused && <span className="alert">{t('outside.refused')}</span>}
            <small className="muted">{formatTime(at)}</small>
          </li>
        ))}
      </ul>
    </Section>
  )
}

/** The page of Settings for agents that reach Fubi through MCP. */
export function OutsideAgents() {
  const setup = useRead('outside.setup', {}).data
  if (!setup) return null
  return (
    <>
      <Connect launch={setup.launch} />
      <Works works={setup.works} />
      <Calls />
    </>
  )
}
