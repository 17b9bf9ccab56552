import { ProviderError, type Fetch } from './adapters/adapter'

/**
 * Wraps `fetch` so that `signal` aborts after `limitMs` without a byte. It watches bytes because a busy provider
 * sends keep-alive comments, which the SDKs hide. Redirects are not followed: text goes only where the author said.
 */
export function watchIdle(fetch: Fetch, limitMs: number): { fetch: Fetch; signal: AbortSignal; stop: () => void } {
  const controller = new AbortController()
  const timer = setTimeout(() => controller.abort(new ProviderError('timeout', `${limitMs / 1000} s`)), limitMs)
  const touch = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream) {
        timer.refresh()
        stream.enqueue(bytes)
      },
    })
  return {
    signal: controller.signal,
    stop: () => clearTimeout(timer),
    async fetch(url, init) {
      const response = await fetch(url, { ...init, redirect: 'error' })
      const { status, headers } = response
      return new Response(response.body?.pipeThrough(touch()), { status, headers })
    },
  }
}
