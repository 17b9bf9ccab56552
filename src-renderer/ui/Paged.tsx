import { useState, type ReactNode } from 'react'
import { useTranslation } from '../i18n'
import { Button } from './Button'

export const pageSize = 40

/** Ends a list of which only a part is shown. `onMore` is told how many to show next. */
export function More({ shown, total, onMore }: { shown: number; total: number; onMore: (count: number) => void }) {
  const { t } = useTranslation()
  if (total <= shown) return null
  return (
    <Button kind="quiet" onClick={() => onMore(shown * 3)}>
      {t('bible.more', { count: total - shown })}
    </Button>
  )
}

/** A list that may be very long, shown a page at a time. */
export function Paged<Item>({
  items,
  size = pageSize,
  children,
}: {
  items: readonly Item[]
  size?: number
  children: (item: Item) => ReactNode
}) {
  const [asked, setShown] = useState(0)
  const shown = Math.max(size, asked)
  return (
    <>
      {items.slice(0, shown).map((item) => children(item))}
      <More shown={shown} total={items.length} onMore={setShown} />
    </>
  )
}
