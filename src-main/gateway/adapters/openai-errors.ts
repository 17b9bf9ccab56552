import { APIError } from 'openai'
import { messageOf, type ErrorCode } from '@shared/errors'
import { ProviderError, type WireRequest } from './adapter'

// Providers disagree on statuses (an empty account is a 402, a 403 or a 429), so their codes and words come first.
const byWording: [ErrorCode, RegExp][] = [
  [
    'no_credit',
    /insufficient[_ ](quota|balance)|credit_balance|(spend|usage)_limit_exceeded|exceeded_current_quota|arrearage|BillOverdue|FreeTierOnly|额度不足|余额不足|预扣费额度失败|"code":"?1113\b/i,
  ],
  ['refused', /content[_ ](filter|policy|exists risk)|data_inspection_failed|"code":"?1301\b/i],
  [
    'prompt_too_large',
    /context_length_exceeded|exceed_context_size|maximum context length|model token limit|token length too long|range of input length|"code":"?1261\b/i,
  ],
]

function byStatus(status: number | undefined): ErrorCode {
  if (status === 401 || status === 403) return 'bad_key'
  if (status === 402) return 'no_credit'
  if (status === 413) return 'prompt_too_large'
  if (status === 429) return 'rate_limited'
  return status === undefined || status === 408 || status >= 500 ? 'provider_down' : 'bad_request'
}

function plainerDialect({ dialect, schema }: WireRequest, said: string): WireRequest['dialect'] | undefined {
  if (dialect.asksForUsage && said.includes('stream_options')) return { ...dialect, asksForUsage: false }
  if (!schema || dialect.structured === 'prompt' || !/response_format|json[_ ]?(schema|object|mode)/i.test(said)) return
  return { ...dialect, structured: dialect.structured === 'schema' ? 'json' : 'prompt' }
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const value = headers?.get('retry-after')
  if (!value) return undefined
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000
  return wait >= 0 ? wait : undefined
}

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error)

export function classifyOpenAiError(error: unknown, request: WireRequest): ProviderError {
  if (!(error instanceof APIError)) return new ProviderError('stream_cut', messageOf(rootCause(error)))
  const { status, headers, message, error: body } = error as APIError
  if (status === undefined && !body) return new ProviderError('provider_down', messageOf(rootCause(error)))

  const said = `${message} ${JSON.stringify(body)}`
  const code = byWording.find(([, wording]) => wording.test(said))?.[0] ?? byStatus(status)
  return new ProviderError(code, message, {
    retryAfterMs: retryAfterMs(headers),
    dialect: code === 'bad_request' ? plainerDialect(request, said) : undefined,
  })
}
