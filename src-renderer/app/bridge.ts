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
export const call = clientOf(bridge)
export const inDesktop = window.fubi !== undefined
