import { useState, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from './Button'

/** A list that may be very long, shown a page at a time. */
export function Paged<Item>({
  items,
  size = 40,
  children,
}: {
  items: readonly Item[]
  size?: number
  children: (item: Item) => ReactNode
}) {
  const { t } = useTranslation()
  const [shown, setShown] = useState(size)
  return (
    <>
      {items.slice(0, shown).map((item) => children(item))}
      {items.length > shown && (
        <Button kind="quiet" onClick={() => setShown(shown * 3)}>
          {t('bible.more', { count: items.length - shown })}
        </Button>
      )}
    </>
  )
}
