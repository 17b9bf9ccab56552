import { z } from 'zod'

export const menuNames = ['file', 'edit', 'format', 'view', 'go'] as const
export type MenuName = (typeof menuNames)[number]

/** What the system does by itself, under a label of ours. */
export const menuRoles = [
  ...(['quit', 'undo', 'redo', 'cut', 'copy', 'paste', 'pasteAndMatchStyle', 'selectAll'] as const),
  ...(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const),
]

const label = z.string().max(200)

/** The page describes its menus to the desktop host, which answers a choice with a `MenuChoice` among the events. */
export const hostMenu = z.object({
  titles: z.record(z.enum([...menuNames, ...menuRoles]), label),
  items: z.array(z.object({ menu: z.enum(menuNames), label, accelerator: label.optional() })).max(200),
})
export type HostMenu = z.infer<typeof hostMenu>

export const setMenuMethod = 'host.setMenu'

export interface MenuChoice {
  type: 'menu'
  label: string
}
