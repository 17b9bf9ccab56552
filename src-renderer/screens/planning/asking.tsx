import { Sparkles } from 'lucide-react'
import { useState } from 'react'
import { create } from 'zustand'
import type { Input } from '@shared/contract'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { keptStore } from '../../app/kept'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Thinking } from '../../ui/Thinking'
import { toast } from '../../ui/Toasts'
import { keepingPrevious } from '../memory/as-of'
import { describeCost } from '../models/amounts'
import { offerModel, useHasModel } from '../models/needs-model'

/**
 * By work and agent, the `subject` of the call that is running. Kept outside React, as a call goes on after its screen
 * closes.
 */
const useUnderWay = create<Record<string, string | undefined>>(() => ({}))
const useLastAsked = keptStore<Record<string, string | undefined>>('asked', {})

type Ask = () => Promise<{ suggested: number; output?: unknown }>

/** Runs and stops an agent's call. `subject` is that of the running call, and undefined while there is none. */
export function useAsking(agent: string) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const key = `${workId} ${agent}`
  const hasModel = useHasModel()
  const isRunning = useRead('generate.running', { workId }).data?.includes(agent)
  const underWay = useUnderWay((all) => all[key])
  return {
    // After a reload, only the app knows of a call that is still running.
    subject: underWay ?? (isRunning ? (useLastAsked.getState()[key] ?? '') : undefined),
    stop: () => act(() => call('generate.stop', { workId, agent })),
    ask: (subject: string, run: Ask): void => {
      if (hasModel === false) return offerModel(t('planning.needsModel'))
      act(async () => {
        useUnderWay.setState({ [key]: subject })
        useLastAsked.setState({ [key]: subject })
        const { suggested, output } = await run().finally(() => useUnderWay.setState({ [key]: undefined }))
        if (suggested === 0 && output === undefined) toast(t('planning.nothingNew'))
      })
    },
  }
}

type PricedRequest = Input<'generate.quote'>['errand']

/** What a request to a planning agent would cost. Nothing is read unless it is `wanted` and a model is set up. */
export function useRequestPrice(request: PricedRequest, wanted = true) {
  const enabled = useHasModel() === true && wanted
  return useRead(
    'generate.quote',
    { workId: useWork().workId, errand: request },
    { enabled, ...keepingPrevious, gcTime: 0 },
  )
}

interface AskButtonProps {
  agent: string
  /** Tells apart the buttons that ask one agent. */
  subject?: string
  label: string
  kind?: 'plain' | 'primary' | 'quiet'
  /** What is asked, for its price. */
  request: PricedRequest
  /** The price stands beside the button, and not only in its tooltip. */
  priced?: boolean
  run: Ask
}

/** A button that calls an agent, if its form is valid. While the call runs, it shows Stop instead. */
export function AskButton({ agent, subject = '', label, kind, request, priced = false, run }: AskButtonProps) {
  const asking = useAsking(agent)
  const [pointing, setPointing] = useState(false)
  const quote = useRequestPrice(request, priced || pointing).data
  const price = quote?.calls ? describeCost(quote.cost) : undefined
  if (asking.subject === subject) return <Thinking onStop={asking.stop} />
  return (
    <Button
      kind={kind}
      icon={Sparkles}
      title={price}
      onPointerEnter={() => setPointing(true)}
      onPointerLeave={() => setPointing(false)}
      disabled={asking.subject !== undefined}
      onClick={({ currentTarget }) => currentTarget.form?.reportValidity() !== false && asking.ask(subject, run)}
    >
      {label}
      {priced && price && <small aria-hidden>{price}</small>}
    </Button>
  )
}
