import type { Excerpt as Words } from '@shared/prose/finder'

/** A match among its words; with a `replacement`, as it would be changed. */
export function Excerpt({ words: { before, match, after }, replacement }: { words: Words; replacement?: string }) {
  return (
    <span className="excerpt">
      {before}
      {replacement === undefined ? <mark>{match}</mark> : <del>{match}</del>}
      {replacement && <ins>{replacement}</ins>}
      {after}
    </span>
  )
}
