import { briefLines } from '@shared/contract/briefs'
import { linesOf } from '@shared/prose/document'
import { piece, type Source } from './source'
import { wording } from './wording'

/** The premise, and what the author has said of this chapter. */
export const authorsPlan: Source = ({ work, plan, brief }) => {
  const words = wording[work.language]
  const premise = [work.title, work.genre && words.genre + words.colon + work.genre, work.premise].filter(Boolean)
  const asked = briefLines
    .flatMap((line) => (brief[line] ? `- ${words[line]}${words.colon}${linesOf(brief[line]).join(words.list)}` : []))
    .join('\n')
  return {
    required: [
      piece({ kind: 'premise', label: work.title, text: premise.join('\n'), reason: 'always' }),
      ...(plan.beats ? [piece({ kind: 'beats', label: words.beats, text: plan.beats, reason: 'plan' })] : []),
      ...(plan.detail ? [piece({ kind: 'beats', label: words.outline, text: plan.detail, reason: 'plan' })] : []),
      ...(asked ? [piece({ kind: 'brief', label: words.brief, text: asked, reason: 'plan' })] : []),
      ...plan.notes.map(({ text }) => piece({ kind: 'note', label: words.note, text: `- ${text}`, reason: 'plan' })),
    ],
  }
}
