import { on } from 'node:events'
import type { MessagePort } from 'node:worker_threads'
import type { Fetch } from '../../gateway/adapters/adapter'

// One thread's fetch, lent to another. Each request has a port of its own, and closing that hangs up.

export interface RelayedRequest {
  url: string
  init: Pick<RequestInit, 'method' | 'headers' | 'body' | 'redirect'>
}

/** First the head, then bytes, and last an error or a part that holds nothing. */
interface Part {
  head?: { status: number; headers: [string, string][]; hasBody: boolean }
  bytes?: Uint8Array
  error?: unknown
}

export async function answerFetch(fetch: Fetch, { url, init }: RelayedRequest, port: MessagePort): Promise<void> {
  const send = (part: Part) => port.postMessage(part)
  const hangingUp = new AbortController()
  port.once('close', () => hangingUp.abort()).start()
  try {
    const { status, headers, body } = await fetch(url, { ...init, signal: hangingUp.signal })
    send({ head: { status, headers: [...headers], hasBody: body !== null } })
    for await (const bytes of body ?? []) send({ bytes: bytes as Uint8Array })
    send({})
  } catch (error) {
    if (!hangingUp.signal.aborted) send({ error })
  }
}

/** `ask` hands a request to `answerFetch`, and gives the other end of its port. Bytes that came before a fault are read first. */
export function relayedFetch(ask: (request: RelayedRequest) => MessagePort): Fetch {
  return async (url, { signal, method, headers, body, redirect } = {}) => {
    signal?.throwIfAborted()
    const port = ask({ url, init: { method, headers: [...new Headers(headers)], body, redirect } })
    const hangUp = () => port.close()
    signal?.addEventListener('abort', hangUp)
    const parts = on(port, 'message', { signal: signal ?? undefined })

    async function next(): Promise<Part> {
      const [part] = (await parts.next().then(
        ({ value }) => value as [Part],
        () => [{ error: signal?.reason as unknown }],
      )) as [Part]
      if (!part.bytes && !part.head?.hasBody) hangUp()
      if ('error' in part) throw part.error
      return part
    }
    const { head } = await next()
    async function pull(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      const { bytes } = await next()
      if (bytes) stream.enqueue(bytes)
      else stream.close()
    }
    return new Response(head?.hasBody ? new ReadableStream({ pull, cancel: hangUp }, { highWaterMark: 0 }) : null, head)
  }
}
