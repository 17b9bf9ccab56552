import { Ellipsis } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { IconButton } from './Button'

export type MenuItem = readonly [label: string, run: () => void] | false | null | undefined

/** A button that opens a list of further actions. Items that are not tuples are left out. */
export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  return (
    // A modal menu injects a style sheet, which the content security policy refuses.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label={label} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="start" sideOffset={2} collisionPadding={8}>
          {items.map(
            (item) =>
              item && (
                <DropdownMenu.Item key={item[0]} onSelect={item[1]}>
                  {item[0]}
                </DropdownMenu.Item>
              ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
