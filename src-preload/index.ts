import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron'
import { channels } from '@shared/channels'
import type { AppEvent } from '@shared/contract'

const bridge = {
  /** Gives the reply as JSON. */
  call: (method: string, input: unknown) => ipcRenderer.invoke(channels.call, method, input),
  subscribe(listener: (event: AppEvent) => void) {
    const forward = (_: IpcRendererEvent, event: AppEvent) => listener(event)
    ipcRenderer.on(channels.event, forward)
    return () => ipcRenderer.off(channels.event, forward)
  },
}

contextBridge.exposeInMainWorld('fubi', bridge)
