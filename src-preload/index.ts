import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron'
import { channels } from '@shared/channels'
import type { AppEvent, Bridge } from '@shared/contract'

const bridge: Bridge = {
  call: (method, input) => ipcRenderer.invoke(channels.call, method, input),
  subscribe(listener) {
    const forward = (_: IpcRendererEvent, event: AppEvent) => listener(event)
    ipcRenderer.on(channels.event, forward)
    return () => ipcRenderer.off(channels.event, forward)
  },
}

contextBridge.exposeInMainWorld('fubi', bridge)
