import { useState } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Section } from '../../ui/Section'
import { Backups } from './Backups'
import { MoveDialog } from './MoveDialog'

function Verify() {
  const { t } = useTranslation()
  const [problems, setProblems] = useState<string[]>()
  const [busy, run] = useAction()
  return (
    <>
      <div className="row">
        <Button busy={busy} onClick={() => run(async () => setProblems((await call('verify.run', {})).problems))}>
          {t('storage.verify')}
        </Button>
        <span role="status" className="muted">
          {t(!busy && problems?.length === 0 ? 'storage.sound' : 'storage.verifyHint')}
        </span>
      </div>
      {problems && problems.length > 0 && (
        <Card tone="alert" title={t('storage.problems', { count: problems.length })}>
          <p>{t('storage.problemsHint')}</p>
          <details className="fold">
            <summary>{t('storage.problemsDetail')}</summary>
            <ul className="short-list" lang="en">
              {problems.map((problem, at) => (
                <li key={at}>{problem}</li>
              ))}
            </ul>
          </details>
        </Card>
      )}
    </>
  )
}

function LibraryLocation() {
  const { t } = useTranslation()
  const status = useRead('storage.status', {}).data
  const [moving, setMoving] = useState(false)
  if (!status) return null
  const { folder, server, fixed } = status
  return (
    <Section title={t('storage.title')}>
      <Card title={t(server ? 'storage.there' : 'storage.here')} status={fixed && t('storage.fixed')}>
        <div className="row">
          <span className="spacer">{server ?? folder}</span>
          {!fixed && (
            <Button onClick={() => setMoving(true)}>{t(server ? 'storage.toFolder' : 'storage.toServer')}</Button>
          )}
        </div>
      </Card>
      <Verify />
      {moving && <MoveDialog to={server ? 'folder' : 'server'} onClose={() => setMoving(false)} />}
    </Section>
  )
}

export function StorageSettings() {
  return (
    <>
      <Backups />
      <LibraryLocation />
    </>
  )
}
