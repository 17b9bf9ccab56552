import OpenAI from 'openai'
import { z } from 'zod'
import type { ErrorCode } from '@shared/errors'
import { ProviderError, type WireChunk, type WireRequest } from './adapter'
import { classifyOpenAiError } from './openai-errors'

const words = z.string().nullish()
const count = z.int32().nullish()

/** What compatible servers really send, which is looser than the SDK's types and has fields that they lack. */
const chunkSchema = z.object({
  model: words,
  choices: z
    .array(
      z.object({
        delta: z.object({ content: words, refusal: words, reasoning_content: words, reasoning: words }).nullish(),
        finish_reason: words,
      }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: z.int32(),
      completion_tokens: z.int32(),
      cached_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
    })
    .nullish()
    .catch(null),
})

const finishes = new Map<string, ErrorCode | null>([
  ['stop', null],
  ['length', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['content_filter', 'refused'],
  ['sensitive', 'refused'],
])

function readChunk({ model, choices, usage }: z.infer<typeof chunkSchema>): WireChunk {
  const { delta, finish_reason: reason } = choices?.[0] ?? {}
  if (delta?.refusal) return { reasoning: delta.refusal, finish: { reason: 'refusal', failure: 'refused' } }
  const failure = reason ? finishes.get(reason) : null
  return {
    text: delta?.content ?? undefined,
    reasoning: delta?.reasoning_content ?? delta?.reasoning ?? undefined,
    model: model ?? undefined,
    finish: reason ? { reason, failure: failure === undefined ? 'stream_cut' : failure } : undefined,
    usage: usage
      ? {
          inputTokens: usage.prompt_tokens,
          outputTokens: usage.completion_tokens,
          cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? usage.cached_tokens ?? null,
        }
      : undefined,
  }
}

function responseFormat({ schema, dialect }: WireRequest): OpenAI.ChatCompletionCreateParams['response_format'] {
  if (!schema || dialect.structured === 'prompt') return undefined
  if (dialect.structured === 'json') return { type: 'json_object' }
  return { type: 'json_schema', json_schema: { name: schema.name, schema: schema.json, strict: true } }
}

function clientFor({ url, key, fetch }: WireRequest): OpenAI {
  // The SDK adds headers from OPENAI_* variables, for any address. These are all that may go.
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) }
  return new OpenAI({
    baseURL: url,
    apiKey: 'unused',
    maxRetries: 0,
    logLevel: 'off',
    fetch: (address, init) =>
      fetch(address instanceof Request ? address.url : address.toString(), { ...init, headers }),
  })
}

/** Chat Completions, as OpenAI and the servers compatible with it speak it. */
export async function* openAiAdapter(request: WireRequest): AsyncIterable<WireChunk> {
  const body: OpenAI.ChatCompletionCreateParamsStreaming = {
    model: request.model,
    messages: request.turns.map(({ role, parts }) => ({ role, content: parts.join('\n\n') })),
    stream: true,
    stream_options: request.dialect.asksForUsage ? { include_usage: true } : undefined,
    response_format: responseFormat(request),
  }
  let contentType: string
  let chunks = 0
  try {
    const pending = clientFor(request).chat.completions.create(body, { signal: request.signal })
    const { data, response } = await pending.withResponse()
    contentType = response.headers.get('content-type') ?? 'no content type'
    for await (const chunk of data) {
      chunks++
      yield readChunk(chunkSchema.parse(chunk))
    }
  } catch (error) {
    throw classifyOpenAiError(error, request)
  }
  // The SDK reads a web page, or JSON sent with status 200, as an empty stream.
  if (chunks === 0 && !contentType.includes('event-stream')) throw new ProviderError('not_an_api', contentType)
}
