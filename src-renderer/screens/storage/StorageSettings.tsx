import './storage.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Backups } from './Backups'
import { MoveDialog } from './MoveDialog'

function Verify() {
  const { t } = useTranslation()
  const [problems, setProblems] = useState<string[]>()
  const [busy, run] = useAction()
  return (
    <>
      <div className="row">
        <Button disabled={busy} onClick={() => run(async () => setProblems((await call('verify.run', {})).problems))}>
          {t('storage.verify')}
        </Button>
        <span role="status" className="muted">
          {busy ? t('storage.verifying') : problems?.length === 0 && t('storage.sound')}
        </span>
      </div>
      {problems && problems.length > 0 && (
        <Card tone="alert" title={t('storage.problems', { count: problems.length })}>
          <ul className="backup-list">
            {problems.map((problem, at) => (
              <li key={at}>{problem}</li>
            ))}
          </ul>
        </Card>
      )}
    </>
  )
}

function Place() {
  const { t } = useTranslation()
  const status = useRead('storage.status', {}).data
  const [moving, setMoving] = useState(false)
  if (!status) return null
  const { folder, server, fixed } = status
  return (
    <section className="stack">
      <h2>{t('storage.title')}</h2>
      <Card title={t(server ? 'storage.there' : 'storage.here')} status={fixed && t('storage.fixed')}>
        <div className="row">
          <span className="path">{server ?? folder}</span>
          {!fixed && (
            <Button onClick={() => setMoving(true)}>{t(server ? 'storage.toFolder' : 'storage.toServer')}</Button>
          )}
        </div>
      </Card>
      <Verify />
      {moving && <MoveDialog to={server ? 'folder' : 'server'} onClose={() => setMoving(false)} />}
    </section>
  )
}

export function StorageSettings() {
  return (
    <>
      <Backups />
      <Place />
    </>
  )
}
