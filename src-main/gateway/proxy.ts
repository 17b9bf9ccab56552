import type { Dispatcher, RequestInit as UndiciInit } from 'undici'
import type { Fetch } from './adapters/adapter'

const dispatchers = new Map<string, Dispatcher>()

/** Through a provider's own HTTP proxy, or with none the way of the host, which on the desktop is the system's. */
export function fetchVia(proxy: string | null, hostFetch: Fetch): Fetch {
  if (!proxy) return hostFetch
  return async (url, init) => {
    const { fetch, ProxyAgent } = await import('undici')
    const dispatcher = dispatchers.get(proxy) ?? new ProxyAgent(proxy)
    dispatchers.set(proxy, dispatcher)
    return fetch(url, { ...(init as UndiciInit), dispatcher })
  }
}
