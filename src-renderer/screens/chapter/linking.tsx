import { useCallback } from 'react'
import { clip } from '@shared/prose/text'
import { useChapter, useLayout } from './open-chapter'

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

/** Brings a quote into view, in the draft or the editor, whichever the page shows. */
export function useReveal(): (quote: string) => void {
  const { draft, manuscript } = useChapter()
  return (quote) => {
    if (!draft) return manuscript.select(quote)
    const paragraphs = [...document.querySelectorAll('[role="document"] p')]
    paragraphs.find(({ textContent }) => textContent.includes(quote))?.scrollIntoView({ block: 'center' })
  }
}

/** A quote from the page, which leads to its place there. */
export function LinkedQuote({ quote }: { quote: string }) {
  const reveal = useReveal()
  return (
    <button className="quote" onClick={() => reveal(quote)}>
      {clip(quote, 160)}
    </button>
  )
}
