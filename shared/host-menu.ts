export const menuNames = ['file', 'edit', 'format', 'view', 'go'] as const
export type MenuName = (typeof menuNames)[number]

/** What the system does by itself, under a label of ours. */
export const menuRoles = [
  ...(['quit', 'undo', 'redo', 'cut', 'copy', 'paste', 'pasteAndMatchStyle', 'selectAll'] as const),
  ...(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const),
]
export type MenuRole = (typeof menuRoles)[number]

/** The page describes its menus to the desktop host, which answers a choice with a `MenuChoice` among the events. */
export interface HostMenu {
  titles: Record<MenuName | MenuRole, string>
  items: { menu: MenuName; label: string; accelerator?: string }[]
}

export const setMenuMethod = 'host.setMenu'

export interface MenuChoice {
  type: 'menu'
  label: string
}
