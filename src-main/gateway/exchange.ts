import type { Protocol } from '@shared/presets'
import { storable } from '@shared/prose/text'
import type { Usage } from '../ledger/calls'
import { adapters } from './adapters'
import { ProviderError, type WireChunk, type WireRequest } from './adapters/adapter'
import { classify } from './classify'
import { withoutThinking } from './thinking'
import { watch } from './watch'

/** Ten times the longest chapter: a model that gets this far is looping. */
const runawayLength = 400_000

export interface Exchange {
  /** The answer as far as it came, without reasoning. */
  text: string
  reply: string
  actualModel: string | null
  finishReason: string | null
  usage: Usage | null
  /** False when the request never reached a model, and so cost nothing. */
  billable: boolean
  /** Null only when the model finished normally and said something. */
  error: unknown
}

/** One request and its stream. It never throws, because what came before a failure was paid for. */
export async function exchange(
  protocol: Protocol,
  request: WireRequest,
  idleLimitMs: number,
  { onBegun, onText }: { onBegun: () => void; onText?: (textSoFar: string) => void },
): Promise<Exchange> {
  const adapter = await adapters[protocol]()
  const wire = watch(request.fetch, idleLimitMs)
  const signal = AbortSignal.any([request.signal, wire.signal])
  let heard = false
  let content = ''
  let reasoning = ''
  let last: Pick<WireChunk, 'model' | 'usage' | 'finish'> = {}
  let error: unknown = null
  let billable = true
  // Half a surrogate pair waits for its other half.
  const answer = () => storable(withoutThinking(content).replace(/[\uD800-\uDBFF]$/, ''))

  try {
    for await (const chunk of adapter.stream({ ...request, fetch: wire.fetch, signal })) {
      heard = true
      // Some servers send an empty chunk before they have read the prompt, and so before it is cached.
      if (chunk.text || chunk.reasoning || chunk.usage) onBegun()
      content += chunk.text ?? ''
      reasoning += chunk.reasoning ?? ''
      const finish = last.finish?.failure ? last.finish : (chunk.finish ?? last.finish)
      last = { model: chunk.model ?? last.model, usage: chunk.usage ?? last.usage, finish }
      if (chunk.text) onText?.(answer())
      if (content.length + reasoning.length > runawayLength) throw new ProviderError('length', 'the reply has no end')
    }
    if (!last.finish) throw new Error('no finish reason')
  } catch (thrown) {
    error = signal.aborted ? signal.reason : classify(thrown, wire.seen(), heard, request)
    billable = heard || signal.aborted
  } finally {
    wire.stop()
  }

  // The finish reason is the last word: a connection that drops after it has cost only the token counts.
  const { finish } = last
  if (finish?.failure) error = new ProviderError(finish.failure, `finish reason "${finish.reason}"`)
  else if (finish) error = answer().trim() ? null : new ProviderError('bad_output', 'the reply is empty')

  return {
    text: answer(),
    reply: storable(reasoning ? `<think>${reasoning}</think>${content}` : content),
    actualModel: last.model ? storable(last.model) : null,
    finishReason: finish ? storable(finish.reason) : null,
    usage: last.usage ?? null,
    billable,
    error,
  }
}
