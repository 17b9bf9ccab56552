import { clientOf, type Bridge, type Reply } from '@shared/contract'
import { overHttp } from './http-bridge'

declare global {
  interface Window {
    /** Set by the desktop host's preload. Its replies are JSON. */
    fubi?: Pick<Bridge, 'subscribe'> & { call: (method: string, input: unknown) => Promise<string> }
  }
}

const overIpc = ({ call, subscribe }: NonNullable<Window['fubi']>): Bridge => ({
  call: async (method, input) => JSON.parse(await call(method, input)) as Reply,
  subscribe,
})

export const bridge = window.fubi ? overIpc(window.fubi) : overHttp()

let watcher: ((reply: Promise<Reply>) => void) | undefined
/** Has `watch` told of each call as it is made, and so of its reply before the caller is. */
export const watchCalls = (watch: typeof watcher): void => void (watcher = watch)

export const call = clientOf({
  call(method, input) {
    const reply = bridge.call(method, input)
    watcher?.(reply)
    return reply
  },
})
export const inDesktop = window.fubi !== undefined
