import { Sparkles } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { create } from 'zustand'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { showSettings } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { Dot } from '../../ui/Card'
import { toast } from '../../ui/Toasts'

/** What each agent of each work is being asked about. It outlives the screen, as the call does. */
const useUnderWay = create<Record<string, string | undefined>>(() => ({}))

type Ask = () => Promise<{ suggested: number; output?: unknown }>

export function useAsking(agent: string) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const key = `${workId} ${agent}`
  const hasModel = useRead('providers.list', {}).data?.providers.length !== 0
  return {
    subject: useUnderWay((all) => all[key]),
    stop: () => act(() => call('generate.stop', { workId, agent })),
    ask: (subject: string, run: Ask): void => {
      const action = { label: t('settings.add'), run: () => showSettings(true) }
      if (!hasModel) return toast(t('outline.needsModel'), { action })
      act(async () => {
        useUnderWay.setState({ [key]: subject })
        const { suggested, output } = await run().finally(() => useUnderWay.setState({ [key]: undefined }))
        if (suggested === 0 && output === undefined) toast(t('outline.nothingNew'))
      })
    },
  }
}

export function Thinking({ onStop }: { onStop: () => void }) {
  const { t } = useTranslation()
  return (
    <span className="row thinking" role="status">
      <Dot tone="good" look="working" />
      <span className="muted">{t('outline.thinking')}</span>
      <Button kind="quiet" onClick={onStop}>
        {t('jobs.stop')}
      </Button>
    </span>
  )
}

interface AskButtonProps {
  agent: string
  /** Tells apart the buttons that ask one agent. */
  subject?: string
  label: string
  kind?: 'plain' | 'primary' | 'quiet'
  run: Ask
}

/** Asks a model, if the form that it stands in is filled in well, and meanwhile offers to stop. */
export function AskButton({ agent, subject = '', label, kind, run }: AskButtonProps) {
  const asking = useAsking(agent)
  if (asking.subject === subject) return <Thinking onStop={asking.stop} />
  return (
    <Button
      kind={kind}
      icon={Sparkles}
      disabled={asking.subject !== undefined}
      onClick={({ currentTarget }) => currentTarget.form?.reportValidity() !== false && asking.ask(subject, run)}
    >
      {label}
    </Button>
  )
}
