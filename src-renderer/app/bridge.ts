import { clientOf, type AppEvent, type Bridge, type Reply } from '@shared/contract'
import { messageOf } from '@shared/errors'

declare global {
  interface Window {
    /** Set by the desktop host's preload. Its replies are JSON. */
    fubi?: Pick<Bridge, 'subscribe'> & { call: (method: string, input: unknown) => Promise<string> }
  }
}

/** The browser host. Its token is the page's own path, so relative addresses carry it. */
function overHttp(): Bridge {
  const events = new EventSource('events')
  return {
    async call(method, input) {
      try {
        const response = await fetch(`call/${method}`, { method: 'POST', body: JSON.stringify(input) })
        if (!response.ok) throw new Error(await response.text())
        return (await response.json()) as Reply
      } catch (error) {
        return { error: { code: 'unreachable', message: messageOf(error) } }
      }
    },
    subscribe(listener) {
      const forward = ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as AppEvent)
      events.addEventListener('message', forward)
      return () => events.removeEventListener('message', forward)
    },
  }
}

const overIpc = ({ call, subscribe }: NonNullable<Window['fubi']>): Bridge => ({
  call: async (method, input) => JSON.parse(await call(method, input)) as Reply,
  subscribe,
})

export const bridge = window.fubi ? overIpc(window.fubi) : overHttp()
export const call = clientOf(bridge)
export const inDesktop = window.fubi !== undefined
