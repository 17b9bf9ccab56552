import { ProviderError, type Fetch } from './adapters/adapter'

/** A response as it came, whatever an SDK made of it. */
export interface Seen {
  status: number
  headers: Headers
  /** The start of its body. */
  head: string
}

const headLength = 8000

/**
 * Watches one request's bytes, since the SDKs hide keep-alive comments, headers and odd bodies. `signal` aborts after
 * `limitMs` without a byte. Redirects are not followed: text and keys go only where the author said.
 */
export function watch(
  fetch: Fetch,
  limitMs: number,
): { fetch: Fetch; signal: AbortSignal; seen: () => Seen | undefined; stop: () => void } {
  const controller = new AbortController()
  const timer = setTimeout(() => controller.abort(new ProviderError('timeout', `${limitMs / 1000} s`)), limitMs)
  const decoder = new TextDecoder()
  let seen: Seen | undefined
  const tap = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream) {
        timer.refresh()
        if (seen && seen.head.length < headLength) seen.head += decoder.decode(bytes, { stream: true })
        stream.enqueue(bytes)
      },
    })
  return {
    signal: controller.signal,
    seen: () => seen,
    stop() {
      clearTimeout(timer)
      // Hangs up on a server that is still sending, and billing.
      controller.abort()
    },
    async fetch(url, init) {
      const signal = init?.signal ? AbortSignal.any([init.signal, controller.signal]) : controller.signal
      const response = await fetch(url, { ...init, signal, redirect: 'error' })
      const { status, headers } = response
      seen = { status, headers, head: '' }
      return new Response(response.body?.pipeThrough(tap()), { status, headers })
    },
  }
}
