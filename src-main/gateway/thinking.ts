const opening = '<think>'
const closing = '</think>'

/**
 * A reply so far, without the `<think>` block that some servers leave at its start, and without leading space.
 * As the reply grows, so does the result: it never takes anything back.
 */
export function withoutThinking(reply: string): string {
  const text = reply.trimStart()
  if (!text.startsWith(opening)) return opening.startsWith(text) ? '' : text
  const end = text.indexOf(closing)
  return end < 0 ? '' : text.slice(end + closing.length).trimStart()
}
