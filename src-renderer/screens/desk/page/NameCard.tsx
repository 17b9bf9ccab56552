import { useEffect, useMemo, useState } from 'react'
import { createPortal } from 'react-dom'
import { NameMatcher } from '@shared/prose/names'
import { useRead } from '../../../app/queries'
import { useMarker } from '../../../editor/hooks'
import type { Marker } from '../../../editor/marking'
import { Card } from '../../../ui/Card'
import { useChapter } from '../../chapter/open-chapter'
import { CardFields } from '../../memory/CardFields'

const hoverDelayMs = 350
const cardWidth = 300

function underlining(names: readonly string[]): Marker {
  const matcher = new NameMatcher(names)
  return (text) =>
    matcher
      .find(text)
      .map(({ name, at }) => ({ from: at, to: at + name.length, attrs: { class: 'name', 'data-name': name } }))
}

/** Underlines the names in the text, and shows the card of the one under the pointer, as of this chapter. */
export function NameCard() {
  const { ref, manuscript } = useChapter()
  const { data: names } = useRead('bible.names', ref, { gcTime: 0 })
  const [hover, setHover] = useState<{ name: string; box: DOMRect }>()
  const { data: card } = useRead(
    'bible.card',
    { ...ref, name: hover?.name ?? '' },
    { enabled: hover !== undefined, gcTime: 0 },
  )
  useMarker(
    manuscript.editor,
    useMemo(() => names && underlining(names), [names]),
  )

  useEffect(() => {
    let timer: number | undefined
    let pointed: HTMLElement | null = null
    function follow({ type, target }: Event): void {
      const span = type === 'mousemove' && target instanceof Element ? target.closest<HTMLElement>('[data-name]') : null
      if (span === pointed) return
      pointed = span
      clearTimeout(timer)
      setHover(undefined)
      const name = span?.dataset.name
      if (name) timer = window.setTimeout(() => setHover({ name, box: span.getBoundingClientRect() }), hoverDelayMs)
    }
    const listening = new AbortController()
    for (const type of ['mousemove', 'mousedown', 'keydown', 'scroll'])
      document.addEventListener(type, follow, { capture: true, signal: listening.signal })
    return () => {
      clearTimeout(timer)
      listening.abort()
    }
  }, [])

  if (!hover || !card) return null
  const { top, bottom, left } = hover.box
  const place = bottom < innerHeight / 2 ? { top: bottom + 6 } : { bottom: innerHeight - top + 6 }
  return createPortal(
    <Card
      role="tooltip"
      className="name-card"
      title={card.name}
      status={card.typeLabel}
      style={{ ...place, width: cardWidth, left: Math.min(left, innerWidth - cardWidth - 12) }}
    >
      <CardFields card={card} />
    </Card>,
    document.body,
  )
}
