import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron'
import { channels } from '@shared/channels'
import { menuNames, type HostMenu, type MenuChoice, type MenuRole } from '@shared/host-menu'

const onMac = process.platform === 'darwin'
const separator = { type: 'separator' } as const
const clipboardRoles: MenuRole[] = ['cut', 'copy', 'paste', 'pasteAndMatchStyle', 'selectAll']

const zoomRoles: MenuRole[] = ['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen']

/** Gives a page its native menus. Returns the function that takes the page's description of them. */
export function serveMenus(page: WebContents): (description: unknown) => Promise<void> {
  let titles: Partial<HostMenu['titles']> = {}
  const byRole = (roles: MenuRole[]) => roles.map((role): MenuItemConstructorOptions => ({ role, label: titles[role] }))

  // Until then, and on a page that describes none, the system's own commands must work.
  const ownMenu = onMac ? 'appMenu' : 'fileMenu'
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([{ role: ownMenu }, { role: 'editMenu' }, { role: 'viewMenu', submenu: byRole(zoomRoles) }]),
  )
  page.on('context-menu', (_, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(byRole(isEditable ? clipboardRoles : ['copy'])).popup()
  })

  return async (description) => {
    // Loaded only now, since zod would delay the window.
    const { hostMenu } = await import('./menu-schema')
    const described = hostMenu.parse(description)
    titles = described.titles
    const menus = menuNames.flatMap((name): MenuItemConstructorOptions | [] => {
      const own = described.items
        .filter(({ menu }) => menu === name)
        .map(({ label, accelerator }) => ({
          label,
          accelerator,
          // The page hears the keys itself, and knows when an input method is using them.
          registerAccelerator: false,
          click: () => page.send(channels.event, { type: 'menu', label } satisfies MenuChoice),
        }))
      const groups = {
        file: [own, byRole(onMac ? [] : ['quit'])],
        edit: [byRole(['undo', 'redo']), byRole(clipboardRoles), own],
        format: [own],
        view: [own, byRole(zoomRoles)],
        go: [own],
      }[name]
      const submenu = groups.flatMap((group) => (group.length > 0 ? [separator, ...group] : [])).slice(1)
      return submenu.length > 0 ? { label: titles[name], submenu } : []
    })
    Menu.setApplicationMenu(
      Menu.buildFromTemplate(onMac ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }] : menus),
    )
  }
}
