import { diffArrays, diffChars, diffWordsWithSpace } from 'diff'
import type { Difference } from '@shared/contract/exchange'
import { clip, clipStart, type Language } from '@shared/prose/text'

const context = 60

/** What changed between two plain texts: by paragraph, then by word or character. Long unchanged stretches are cut. */
export function differenceOf(old: string, edited: string, language: Language): Difference {
  const paragraphs = diffArrays(old ? old.split('\n') : [], edited.split('\n')).map((part) => ({
    ...part,
    value: `${part.value.join('\n')}\n`,
  }))
  const finer = language === 'zh' ? diffChars : diffWordsWithSpace
  const parts = paragraphs.flatMap((part, at) => {
    const [previous, next] = [paragraphs[at - 1], paragraphs[at + 1]]
    if (part.removed && next?.added) return []
    if (!part.added || !previous?.removed) return part
    return finer(previous.value, part.value, { maxEditLength: 400 }) ?? [previous, part]
  })
  return parts.map(({ added, removed, value }) => {
    if (added || removed) return { change: added ? 'added' : 'removed', text: value }
    return {
      change: null,
      text: value.length > context * 3 ? `${clip(value, context)}\n${clipStart(value, context)}` : value,
    }
  })
}
