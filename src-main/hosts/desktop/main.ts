import { join } from 'node:path'
import { app as electron, Menu, net } from 'electron'
import type { Bridge } from '@shared/contract'
import { toFailure } from '@shared/errors'
import { openApp, type App } from '../../app'
import { platformOf } from '../platform'
import { lockDown, openWindow } from './window'

const buildFolder = join(__dirname, '..')

/** A library that will not open answers every call with the reason, which the window then shows. */
function refusing(error: unknown): Omit<App, 'interrupt'> {
  const call: Bridge['call'] = () => Promise.resolve({ error: toFailure(error) })
  return { call, subscribe: () => () => undefined, close: () => Promise.resolve() }
}

lockDown()
// Unlike Node's, Electron's fetch follows the system's proxy.
const backend = openApp({ ...platformOf(buildFolder), fetch: (url, init) => net.fetch(url, init) }).catch(refusing)

void electron.whenReady().then(() => {
  const appMenu = process.platform === 'darwin' ? 'appMenu' : 'fileMenu'
  const zoom = (['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const).map((role) => ({ role }))
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([{ role: appMenu }, { role: 'editMenu' }, { role: 'viewMenu', submenu: zoom }]),
  )
  openWindow(buildFolder, backend)
})

// The page holds its window open until its text is saved, so the library closes only after the last window has.
electron.on('window-all-closed', () => electron.quit())
electron.on('will-quit', (event) => {
  event.preventDefault()
  void backend.then((app) => app.close()).finally(() => electron.exit())
})
