import type { Route } from '@shared/contract/providers'
import { toFailure, type Failure } from '@shared/errors'
import type { AgentQuestion } from '../../agents/questions'
import type { Sitting } from '../../agents/runner'
import type { Session } from '../../store/store'
import type { Services } from '../services'
import type { Shape } from './seam'

const saveIntervalMs = 400

/** The text, and once a reply has added to it, the model. */
export type Heard = Partial<Route> & { text: string }

/** A row that a reply streams into. The window hears it under the row's id. */
export interface Receiver {
  id: string
  workId: string
  /** What it holds already. */
  text: string
  shape?: Shape
  save: (session: Session, heard: Heard) => Promise<unknown>
  onFirstWords?: () => void
}

/** Streams a reply to the window, and stores it as it comes. The caller stores how it ended. */
export async function relay(
  { store, runner }: Services,
  question: AgentQuestion,
  { run, signal }: Sitting,
  { id, workId, text, shape = (reply) => reply.trimStart(), save, onFirstWords }: Receiver,
): Promise<{ heard: Heard; failure: Failure | null }> {
  const refusal = new AbortController()
  let heard: Heard = { text }
  let reply = ''
  let route: Route | undefined
  let timer: NodeJS.Timeout | undefined

  function saveSoon(): void {
    timer = undefined
    // If this save fails, the next one stores the same text and more.
    store.write(workId, (tx) => save(tx, heard)).catch(() => undefined)
  }
  function reshape(ended: Parameters<Shape>[1]): void {
    const offset = heard.text.length
    try {
      if (!refusal.signal.aborted) heard = { ...heard, text: shape(reply, ended) }
    } catch (error) {
      refusal.abort(error)
    }
    if (heard.text.length === offset) return
    heard = { ...heard, ...route }
    store.emit({ type: 'streamed', candidateId: id, offset, text: heard.text.slice(offset) })
  }
  function onText(textSoFar: string, from: Route): void {
    if (!textSoFar) return
    if (!reply) onFirstWords?.()
    reply = textSoFar
    route = from
    reshape(false)
    timer ??= setTimeout(saveSoon, saveIntervalMs)
  }

  const sitting = { run, signal: AbortSignal.any([signal, refusal.signal]) }
  const failure = await runner.write({ ...question, continuable: true }, sitting, onText).then(() => null, toFailure)
  clearTimeout(timer)
  const refused = () => (refusal.signal.aborted ? toFailure(refusal.signal.reason) : null)
  const cause = refused() ?? failure
  reshape(cause ? 'cut' : 'whole')
  return { heard, failure: cause ?? refused() }
}
