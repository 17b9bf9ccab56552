import { literally } from './finder'

// Reasoning that a server leaves in a reply, between the marks that models are trained to put around it.

const tags = 'think thinking thought thoughts reasoning reflection analysis scratchpad seed:think 思考 思考过程 思维链'

/** In lower case; a reply may have them in any. */
const pairs: (readonly [opening: string, closing: string])[] = [
  ...tags.split(' ').map((tag) => [`<${tag}>`, `</${tag}>`] as const),
  ['[think]', '[/think]'],
  ['◁think▷', '◁/think▷'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<|channel|>analysis<|message|>', '<|channel|>final<|message|>'],
]
const longestMark = Math.max(...pairs.map(([opening]) => opening.length))
const closings = new Map(pairs.map(([opening, closing]) => [opening, new RegExp(literally(closing), 'i')]))
const anyBlock = new RegExp(pairs.map((pair) => pair.map(literally).join('[^]*?')).join('|'), 'gi')
const anyClosing = new RegExp(pairs.map(([, closing]) => literally(closing)).join('|'), 'gi')

/** Any mark that opens or closes reasoning. */
export const reasoningMark = new RegExp(pairs.flat().map(literally).join('|'), 'gi')

const withoutBlankLine = (answer: string) => (answer.trim() ? answer.replace(/^(\r?\n){1,2}/, '') : '')

/**
 * A reply so far, without the reasoning at its start, or the blank line after that. Any other leading space stays,
 * since it tells a continuation's first word from the rest of a cut one; but it comes only with the first character
 * after it. As the reply grows, so does the result: it never takes anything back.
 */
export function withoutThinking(reply: string): string {
  const text = reply.trimStart()
  const start = text.slice(0, longestMark).toLowerCase()
  for (const [opening, closing] of closings) {
    if (!start.startsWith(opening)) continue
    const end = closing.exec(text)
    return end ? withoutThinking(withoutBlankLine(text.slice(end.index + end[0].length))) : ''
  }
  return pairs.some(([opening]) => opening.startsWith(start)) ? '' : reply
}

/**
 * A finished reply without any reasoning. Where the server's template opened it, only its closing mark is there, and
 * all before that goes; but not if that would leave nothing.
 */
export function withoutAnyThinking(reply: string): string {
  const parts = reply.replace(anyBlock, '').split(anyClosing)
  if (parts.length === 1) return parts.join('')
  return withoutBlankLine(parts.findLast((part) => part.trim()) ?? '')
}
