import { join } from 'node:path'
import { app as electron, dialog, Menu, net } from 'electron'
import { keepApp } from '../keeper'
import { platformOf } from '../platform'
import { lockDown, openWindow } from './window'

const buildFolder = join(__dirname, '..')

async function choose(what: 'folder' | 'archive'): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(
    what === 'folder'
      ? { properties: ['openDirectory', 'createDirectory'] }
      : { properties: ['openFile'], filters: [{ name: 'ZIP', extensions: ['zip'] }] },
  )
  return filePaths[0]
}

lockDown()
// Unlike Node's, Electron's fetch follows the system's proxy.
const backend = Promise.resolve(
  keepApp({ ...platformOf(buildFolder), choose, fetch: (url, init) => net.fetch(url, init) }),
)

void electron.whenReady().then(() => {
  const appMenu = process.platform === 'darwin' ? 'appMenu' : 'fileMenu'
  const zoom = (['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const).map((role) => ({ role }))
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([{ role: appMenu }, { role: 'editMenu' }, { role: 'viewMenu', submenu: zoom }]),
  )
  openWindow(buildFolder, backend)
})

// A page that has crashed is loaded again, unless it does so as soon as it is.
let crashedAt = -Infinity
electron.on('render-process-gone', (_, page, { reason }) => {
  if (reason !== 'clean-exit' && performance.now() - crashedAt > 5000) page.reload()
  crashedAt = performance.now()
})

// The page holds its window open until its text is saved, so the library closes only after the last window has.
electron.on('window-all-closed', () => electron.quit())
electron.on('will-quit', (event) => {
  event.preventDefault()
  void backend.then((app) => app.close()).finally(() => electron.exit())
})
