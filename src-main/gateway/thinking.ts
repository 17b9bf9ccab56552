const opening = '<think>'
const closing = '</think>'

/**
 * A reply so far, without the `<think>` block that some servers leave at its start, or the blank line after that. Any
 * other leading space stays, since it tells a continuation's first word from the rest of a cut one; but it comes only
 * with the first character after it. As the reply grows, so does the result: it never takes anything back.
 */
export function withoutThinking(reply: string): string {
  const text = reply.trimStart()
  if (!text.startsWith(opening)) return opening.startsWith(text) ? '' : reply
  const end = text.indexOf(closing)
  const answer = end < 0 ? '' : text.slice(end + closing.length)
  return answer.trim() ? answer.replace(/^(\r?\n){1,2}/, '') : ''
}
