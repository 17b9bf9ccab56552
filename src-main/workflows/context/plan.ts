import { piece } from './piece'
import type { Source } from './source'
import { wording } from './wording'

/** The premise, and what the author has said of this chapter. */
export const authorsPlan: Source = ({ work, plan }) => {
  const words = wording[work.language]
  const premise = [work.title, work.genre && words.genre + words.colon + work.genre, work.premise].filter(Boolean)
  return {
    required: [
      piece({ kind: 'premise', label: work.title, text: premise.join('\n'), reason: 'always' }),
      ...(plan.beats ? [piece({ kind: 'beats', label: words.beats, text: plan.beats, reason: 'plan' })] : []),
      ...plan.notes.map(({ text }) => piece({ kind: 'note', label: words.note, text: `- ${text}`, reason: 'plan' })),
    ],
  }
}
