import { useMemo } from 'react'
import { abridged, differenceOf, type Difference } from '@shared/prose/difference'

export function Marked({ difference }: { difference: Difference }) {
  return difference.map(({ change, text }, at) =>
    change === 'added' ? <ins key={at}>{text}</ins> : change ? <del key={at}>{text}</del> : text,
  )
}

/** How `edited` differs from `old`, word by word. Its parent must keep line ends, as the class `verbatim` does. */
export function Changes({ old, edited, whole = true }: { old: string; edited: string; whole?: boolean }) {
  const difference = useMemo(() => differenceOf(old, edited), [old, edited])
  return <Marked difference={whole ? difference : abridged(difference)} />
}
