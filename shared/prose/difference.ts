import { diffArrays, type ChangeObject } from 'diff'
import { clip, clipStart } from './text'

export type Difference = { change: 'added' | 'removed' | null; text: string }[]

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
/** The segmenter's time grows with the square of its input, so it is given short pieces that end between words. */
const wordsOf = (lines: readonly string[]): string[] =>
  lines
    .flatMap((line) => line.match(/[^]{1,300}[，。\s]|[^]{1,300}/gu) ?? [])
    .flatMap((piece) => Array.from(segmenter.segment(piece), ({ segment }) => segment))

const linesOf = (text: string): string[] => (text ? text.split('\n').map((line) => `${line}\n`) : [])

const partOf = ({ added, removed, value }: ChangeObject<string[]>): Difference[number] => ({
  change: added ? 'added' : removed ? 'removed' : null,
  text: value.join(''),
})

/** Joins changes that have only a space or a punctuation mark between them, which are easier to read as one. */
function joined(parts: Difference): Difference {
  const result: Difference = []
  let [removed, added] = ['', '']
  function endChange(): void {
    if (removed) result.push({ change: 'removed', text: removed })
    if (added) result.push({ change: 'added', text: added })
    removed = added = ''
  }
  parts.forEach(({ change, text }, at) => {
    const bridges = removed && added && at < parts.length - 1 && /^[^\p{L}\p{N}\n]$/u.test(text)
    if (change || bridges) {
      if (change !== 'added') removed += text
      if (change !== 'removed') added += text
    } else {
      endChange()
      result.push({ change, text })
    }
  })
  endChange()
  return result
}

/** Paragraphs that share less than this were rewritten, and the words that they happen to share are noise. */
const leastShared = 0.25

function byWords(old: string[], edited: string[]): Difference {
  const [before, after] = [old.join(''), edited.join('')]
  const parts = diffArrays(wordsOf(old), wordsOf(edited), { maxEditLength: 800 })?.map(partOf)
  if (!parts && old.length > 1 && old.length === edited.length)
    return old.flatMap((line, at) => byWords([line], edited.slice(at, at + 1)))
  const shared = parts?.reduce((sum, { change, text }) => sum + (change ? 0 : text.trim().length), 0) ?? 0
  if (parts && shared >= Math.min(before.length, after.length) * leastShared) return joined(parts)
  return [
    { change: 'removed', text: before },
    { change: 'added', text: after },
  ]
}

/** What changed between two plain texts: by paragraph, then by word, in Chinese too. Each paragraph ends in `\n`. */
export function differenceOf(old: string, edited: string): Difference {
  const [before, after] = [linesOf(old), linesOf(edited)]
  const runs = diffArrays(before, after, { maxEditLength: 2000 })
  if (!runs) return byWords(before, after)
  return runs.flatMap((run, at) => {
    const [previous, next] = [runs[at - 1], runs[at + 1]]
    if (run.removed && next?.added) return []
    return run.added && previous?.removed ? byWords(previous.value, run.value) : partOf(run)
  })
}

const context = 60

/** Cuts the middle out of each long stretch that did not change. */
export const abridged = (difference: Difference): Difference =>
  difference.map(({ change, text }) =>
    change || text.length <= context * 3
      ? { change, text }
      : { change, text: `${clip(text, context)}\n${clipStart(text, context)}` },
  )
