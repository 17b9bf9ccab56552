import i18next from 'i18next'
import { menuNames, menuRoles, setMenuMethod, type HostMenu, type MenuChoice } from '@shared/host-menu'
import type { AppEvent } from '@shared/contract'
import { bridge, inDesktop } from './bridge'
import { allCommands, inDialog, useMenuRevision } from './commands'
import { describeKeys } from './keys'

/** A switch of chapter takes its commands away and brings them back; the menus need not follow that. */
const settleMs = 200

let shown = ''
let timer: number | undefined

function describeMenus(): void {
  const titles = Object.fromEntries([...menuNames, ...menuRoles].map((name) => [name, i18next.t(`menus.${name}`)]))
  const items: HostMenu['items'] = allCommands().flatMap(({ menu, label, keys }) =>
    menu ? { menu, label, accelerator: keys && describeKeys(keys) } : [],
  )
  const described = JSON.stringify([titles, items])
  if (described !== shown) void bridge.call(setMenuMethod, { titles, items })
  shown = described
}

if (inDesktop) {
  useMenuRevision.subscribe(() => {
    clearTimeout(timer)
    timer = window.setTimeout(describeMenus, settleMs)
  })
  bridge.subscribe((event: AppEvent | MenuChoice) => {
    if (event.type !== 'menu' || inDialog()) return
    allCommands()
      .find(({ label }) => label === event.label)
      ?.run()
  })
}
