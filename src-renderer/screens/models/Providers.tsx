import { Plus } from 'lucide-react'
import { useState } from 'react'
import type { Provider } from '@shared/contract/providers'
import { toFailure } from '@shared/errors'
import { destinationOf, setsWindow } from '@shared/presets'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { Section } from '../../ui/Section'
import { dotted } from '../../ui/words'
import { describeLimits } from './amounts'
import { ProviderDialog } from './ProviderDialog'

/** A smaller window cannot hold the previous chapter, the new one, and much of the story. */
const usableWindow = 16_000

function ProviderCard({ provider, onEdit }: { provider: Provider; onEdit: () => void }) {
  const { t } = useTranslation()
  const { id: providerId, name, url, model, preset, keySource, keyVariable } = provider
  const [testing, run] = useAction()
  const [result, setResult] = useState<{ ok: boolean; text: string }>()
  const [removing, setRemoving] = useState(false)
  const traffic = useRead('providers.traffic', {}).data?.find((each) => each.providerId === providerId)
  const limits = traffic && describeLimits(traffic)
  const test = () =>
    call('providers.test', { providerId }).then(
      ({ milliseconds, models, structured, window }) => {
        const findings = [
          t('settings.answered', { milliseconds }),
          models.length > 0 && t('settings.offers', { count: models.length }),
          t(`settings.structured.${structured ?? 'none'}`),
          window && t('settings.holds', { window }),
        ]
        const cramped = window !== null && window < usableWindow
        const advice =
          cramped && `${t('settings.cramped')} ${setsWindow(preset) ? t(`settings.raiseWindow.${preset}`) : ''}`
        setResult({ ok: !cramped, text: [...findings, advice].filter(Boolean).join(' ') })
      },
      (error: unknown) => setResult({ ok: false, text: describeFailure(toFailure(error)) }),
    )

  return (
    <Card
      title={name}
      tone={result && (result.ok ? 'good' : 'note')}
      status={dotted(
        t(`settings.destination.${destinationOf(provider)}`),
        keyVariable ?? t(`settings.keyIn.${keySource}`),
      )}
    >
      <div className="row">
        <span className="muted one-line spacer">{dotted(model, url)}</span>
        <Button busy={testing} onClick={() => run(test)}>
          {t('settings.test')}
        </Button>
        <Button onClick={onEdit}>{t('app.edit')}</Button>
        <Button kind="quiet" onClick={() => setRemoving(true)}>
          {t('settings.remove')}
        </Button>
      </div>
      {result && !testing && <p className={result.ok ? 'muted' : 'alert'}>{result.text}</p>}
      {limits && <p className="muted">{t('traffic.learnt', { limits })}</p>}
      {removing && (
        <Dialog
          title={t('settings.removeTitle', { name })}
          onClose={() => setRemoving(false)}
          submit={{ label: t('settings.remove'), run: () => call('providers.remove', { providerId }) }}
        >
          <p>{t('settings.removeHint')}</p>
        </Dialog>
      )}
    </Card>
  )
}

export function Providers() {
  const { t } = useTranslation()
  const providers = useRead('providers.list', {}).data?.providers
  const [editing, setEditing] = useState<Provider | 'new'>()
  return (
    <Section
      title={t('settings.providers')}
      tools={
        <Button kind="primary" icon={Plus} onClick={() => setEditing('new')}>
          {t('settings.add')}
        </Button>
      }
    >
      {providers?.length === 0 && (
        <div className="card">
          <Empty title={t('settings.noProviders')}>{t('settings.noProvidersHint')}</Empty>
        </div>
      )}
      {providers?.map((provider) => (
        <ProviderCard key={provider.id} provider={provider} onEdit={() => setEditing(provider)} />
      ))}
      {editing && (
        <ProviderDialog provider={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  )
}
