const displayWidth = (line: string): number => line.length + (line.match(/[\u2010-\u2026\u2E80-\uFFEF]/g)?.length ?? 0)
const indentOf = (line: string): number => displayWidth(line) - displayWidth(line.trimStart())
const endsSentence = /[。！？…：”」』.!?:"’)）】]$/

/** The column at which a text's lines were broken, or null when each line is a paragraph. */
export function wrapWidth(lines: readonly string[]): number | null {
  const filled = lines
    .slice(0, 20_000)
    .map((line) => line.trimEnd())
    .filter(Boolean)
  const widths = filled.map(displayWidth).sort((a, b) => a - b)
  const width = widths[Math.floor(widths.length * 0.95)] ?? 0
  const broken = filled.filter((line) => displayWidth(line) > width * 0.8 && !endsSentence.test(line))
  return width >= 40 && width <= 160 && broken.length >= Math.max(3, filled.length * 0.3) ? width : null
}

/** Joins hard-wrapped lines into paragraphs: a line that is full runs on, unless the next is blank or indented more. */
export function unwrap(lines: readonly string[], width: number): string[] {
  const paragraphs: string[] = []
  let previous = ''
  for (const raw of lines) {
    const line = raw.trimEnd()
    const words = line.trimStart()
    const runsOn = words && displayWidth(previous) > width * 0.7 && indentOf(line) <= indentOf(previous)
    const space = /[\u2E80-\uFFEF]/.test(previous.slice(-2) + words.slice(0, 2)) ? '' : ' '
    if (runsOn) paragraphs.push((paragraphs.pop() ?? '') + space + words)
    else if (words) paragraphs.push(words)
    previous = line
  }
  return paragraphs
}
