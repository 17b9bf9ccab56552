import { FubiError, type ErrorCode } from '@shared/errors'
import type { Usage } from '../../ledger/calls'
import type { Dialect } from '../../store/model-columns'

export type Fetch = (url: string, init?: RequestInit) => Promise<Response>

/** A turn's parts are joined by blank lines. They are the units that calls share. */
export interface Turn {
  role: 'system' | 'user' | 'assistant'
  parts: string[]
}

export interface OutputSchema {
  name: string
  json: Record<string, unknown>
}

export interface WireRequest {
  url: string
  key: string | null
  model: string
  turns: Turn[]
  schema?: OutputSchema
  dialect: Dialect
  fetch: Fetch
  signal: AbortSignal
}

/** What one chunk of a stream adds. */
export interface WireChunk {
  text?: string
  reasoning?: string
  model?: string
  usage?: Usage
  /** `failure` is null only for a normal end. */
  finish?: { reason: string; failure: ErrorCode | null }
}

/** Sends one request, with no retry of its own. Throws `ProviderError`, or ends quietly when aborted. */
export type Adapter = (request: WireRequest) => AsyncIterable<WireChunk>

export class ProviderError extends FubiError {
  constructor(
    code: ErrorCode,
    /** The provider's own words. */
    said: string,
    /** `dialect` is a plainer form of the request, when its form was the trouble. */
    readonly advice: { retryAfterMs?: number; dialect?: Dialect } = {},
  ) {
    super(code, said)
  }
}
