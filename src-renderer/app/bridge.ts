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

/** The way to the main process: IPC in the desktop app, HTTP in a browser. */
export const bridge = window.fubi ? overIpc(window.fubi) : overHttp()

let watcher: ((reply: Promise<Reply>) => void) | undefined
/** Sets the one function that is given the reply of every call, before the caller gets it. */
export const watchCalls = (watch: typeof watcher): void => void (watcher = watch)

/** Calls a method of the contract, and rejects with its failure. To show what a query returns, use `useRead`. */
export const call = clientOf({
  call(method, input) {
    const reply = bridge.call(method, input)
    watcher?.(reply)
    return reply
  },
})
export const inDesktop = window.fubi !== undefined
