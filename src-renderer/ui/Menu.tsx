import { Ellipsis, type LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useState, type ComponentProps } from 'react'
import { createPortal } from 'react-dom'
import { IconButton } from './Button'

export type MenuItem = readonly [label: string, run: () => void, keys?: string] | false | null | undefined

function Items({ items, ...rest }: { items: readonly MenuItem[] } & ComponentProps<typeof DropdownMenu.Content>) {
  return (
    <DropdownMenu.Portal>
      <DropdownMenu.Content className="menu" align="start" sideOffset={2} collisionPadding={8} {...rest}>
        {items.map(
          (item) =>
            item && (
              <DropdownMenu.Item key={item[0]} className="row" onSelect={() => item[1]()}>
                <span className="spacer">{item[0]}</span>
                {item[2] && <kbd aria-hidden>{item[2]}</kbd>}
              </DropdownMenu.Item>
            ),
        )}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  )
}

/** An item may have sent the focus somewhere on purpose. */
const focusIsLost = (): boolean => document.activeElement === document.body

/** A button that opens a list of further actions. Items that are not tuples are left out. */
export function Menu({
  label,
  items,
  icon = Ellipsis,
}: {
  label: string
  items: readonly MenuItem[]
  icon?: LucideIcon
}) {
  return (
    // A modal menu injects a style sheet, which the content security policy refuses.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={icon} label={label} />
      </DropdownMenu.Trigger>
      <Items items={items} onCloseAutoFocus={(event) => focusIsLost() || event.preventDefault()} />
    </DropdownMenu.Root>
  )
}

export interface Spot {
  left: number
  top: number
}

export function spotUnder(element: Element): Spot {
  const { left, bottom } = element.getBoundingClientRect()
  return { left, top: bottom }
}

/** A menu at a spot in the window. It is open for as long as it is rendered. */
export function MenuAt(props: { spot: Spot; label: string; items: readonly MenuItem[]; onClose: () => void }) {
  const { spot, label, items, onClose } = props
  const [opener] = useState(document.activeElement)
  function giveFocusBack(event: Event): void {
    event.preventDefault()
    if (focusIsLost() && opener instanceof HTMLElement) opener.focus({ preventScroll: true })
  }
  return createPortal(
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger aria-label={label} tabIndex={-1} style={{ position: 'fixed', ...spot }} />
      <Items items={items} onCloseAutoFocus={giveFocusBack} />
    </DropdownMenu.Root>,
    document.body,
  )
}
