import type { Provider } from '@shared/contract/providers'
import { storable } from '@shared/prose/text'
import type { Usage } from '../ledger/calls'
import { ProviderError, type Adapter, type WireChunk, type WireRequest } from './adapters/adapter'
import { watchIdle } from './idle'
import { withoutThinking } from './thinking'

/** Loaded on first use: an SDK is large, and most starts call no model. */
const adapters: Record<Provider['protocol'], () => Promise<Adapter>> = {
  openai: async () => (await import('./adapters/openai')).openAiAdapter,
}

/** Ten times the longest chapter: a model that gets this far is looping. */
const runawayLength = 400_000

export interface Exchange {
  /** The answer as far as it came, without reasoning. */
  text: string
  reply: string
  actualModel: string | null
  finishReason: string | null
  usage: Usage | null
  /** Null only when the model finished normally and said something. */
  error: unknown
}

/** One request and its stream. It never throws, because what came before a failure was paid for. */
export async function exchange(
  protocol: Provider['protocol'],
  request: WireRequest,
  idleLimitMs: number,
  onText?: (textSoFar: string) => void,
): Promise<Exchange> {
  const idle = watchIdle(request.fetch, idleLimitMs)
  const signal = AbortSignal.any([request.signal, idle.signal])
  let content = ''
  let reasoning = ''
  let last: Pick<WireChunk, 'model' | 'usage' | 'finish'> = {}
  let error: unknown = null
  // Half a surrogate pair waits for its other half.
  const answer = () => storable(withoutThinking(content).replace(/[\uD800-\uDBFF]$/, ''))

  try {
    const adapter = await adapters[protocol]()
    for await (const chunk of adapter({ ...request, fetch: idle.fetch, signal })) {
      content += chunk.text ?? ''
      reasoning += chunk.reasoning ?? ''
      const finish = last.finish?.failure ? last.finish : (chunk.finish ?? last.finish)
      last = { model: chunk.model ?? last.model, usage: chunk.usage ?? last.usage, finish }
      if (chunk.text) onText?.(answer())
      if (content.length + reasoning.length > runawayLength) throw new ProviderError('length', 'the reply has no end')
    }
    if (!last.finish) throw new ProviderError('stream_cut', 'no finish reason')
  } catch (thrown) {
    error = signal.aborted ? signal.reason : thrown
  } finally {
    idle.stop()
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
    error,
  }
}
