import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron'
import { channels } from '@shared/channels'
import { hostMenu, menuNames, type HostMenu, type MenuChoice, type menuRoles } from '@shared/host-menu'

type Role = (typeof menuRoles)[number]

const onMac = process.platform === 'darwin'
const separator = { type: 'separator' } as const
const clipboardRoles: Role[] = ['cut', 'copy', 'paste', 'pasteAndMatchStyle', 'selectAll']

/** Gives a page its native menus. Returns the function that takes the page's description of them. */
export function serveMenus(page: WebContents): (description: unknown) => void {
  let titles: Partial<HostMenu['titles']> = {}
  const byRole = (roles: Role[]) => roles.map((role): MenuItemConstructorOptions => ({ role, label: titles[role] }))

  page.on('context-menu', (_, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(byRole(isEditable ? clipboardRoles : ['copy'])).popup()
  })

  return (description) => {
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
        view: [own, byRole(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'])],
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
