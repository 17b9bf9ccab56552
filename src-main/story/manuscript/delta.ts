/** A text as pieces of its own, and stretches of another text, its base. */
export type Delta = (string | [from: number, to: number])[]

declare module '../../store/json-columns' {
  interface JsonColumns {
    delta: Delta
  }
}

/** Cuts after each clause and each JSON object, so never inside an id or a surrogate pair. */
const piecesOf = (text: string): string[] => text.split(/(?<=[，。！？.!?}]|, )/)

/** Takes time in proportion to the two texts, and room in proportion to what only `text` has. */
export function deltaOf(text: string, base: string): Delta {
  const starts = new Map<string, number>()
  let at = 0
  for (const piece of piecesOf(base)) {
    if (!starts.has(piece)) starts.set(piece, at)
    at += piece.length
  }
  const delta: Delta = []
  for (const piece of piecesOf(text)) {
    const last = delta.at(-1)
    const from = starts.get(piece)
    if (Array.isArray(last) && base.startsWith(piece, last[1])) last[1] += piece.length
    else if (from !== undefined) delta.push([from, from + piece.length])
    else if (typeof last === 'string') delta[delta.length - 1] = last + piece
    else delta.push(piece)
  }
  return delta
}

export const applyDelta = (delta: Delta, base: string): string =>
  delta.map((piece) => (typeof piece === 'string' ? piece : base.slice(...piece))).join('')
