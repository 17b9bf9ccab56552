import { useCallback } from 'react'
import { clip } from '@shared/prose/text'
import { useChapter, useLayout } from '../desk-state'

/** Props that bring a card into view, and mark it, when its passage is clicked in the text. */
export function useLinkedCard(id: string) {
  const active = useLayout((layout) => layout.activeCard === id)
  const ref = useCallback(
    (card: HTMLElement | null) => {
      if (active) card?.scrollIntoView({ block: 'nearest' })
    },
    [active],
  )
  return { ref, 'data-active': active }
}

/** A quote from the page, which leads to its place there. */
export function LinkedQuote({ id, quote }: { id: string; quote: string }) {
  const { draft, manuscript } = useChapter()
  function reveal(): void {
    if (draft) document.querySelector(`mark[data-card="${id}"]`)?.scrollIntoView({ block: 'center' })
    else manuscript.select(quote)
  }
  return (
    <button className="quote" onClick={reveal}>
      {clip(quote, 160)}
    </button>
  )
}
