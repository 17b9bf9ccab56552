export interface Quotations {
  /** What stands within the outermost quotation marks, marks included. */
  spans: { from: number; to: number }[]
  /** The offsets of marks that lack their partner. */
  unpaired: number[]
}

const partners: Record<string, string> = { '“': '”', '"': '”', '「': '」', '『': '』', '‘': '’' }
const letter = /[\p{Script=Latin}\d]/u
/** A speech that is left open, to go on in the next paragraph, has run at least this long: in Chinese, and otherwise. */
const leastUnclosed = { wide: 50, narrow: 140 }

/** Whether a straight mark ends a quotation: spacing tells in an alphabet, and elsewhere it is whichever is due. */
function straightCloses(text: string, at: number, due: boolean): boolean {
  const [before, after] = [text[at - 1] ?? '\n', text[at + 1] ?? '\n']
  if (before === '\n' || before === '：') return false
  if (after === '\n') return true
  if (/[ (]/.test(before) && letter.test(after)) return false
  return /[a-z.,;!?]/i.test(before) && after === ' ' ? true : due
}

/** Whether a quotation that is open at a paragraph's end is one that the next paragraph takes up. */
function goesOn(text: string, start: number, end: number): 'reopened' | 'closed later' | undefined {
  const mark = text.charAt(start)
  const next = /[“”"「」『』]/.exec(text.slice(end, end + 3000))
  if (!next) return undefined
  const at = end + next.index
  if (next[0] === partners[mark] || (next[0] === '"' && straightCloses(text, at, false))) return 'closed later'
  // A letter's date and greeting are short, and end with no full sentence.
  const long =
    /[,:，：\d]\.?$/.test(text.slice(end - 2, end)) ||
    end - start >= leastUnclosed[/\p{Script=Han}/u.test(text.slice(start, end)) ? 'wide' : 'narrow']
  // Words with a speech tag of their own are another speaker's.
  const tagged = /^[^“”"「」\n]{0,200}[,?!]["”] \w+ \w/.test(text.slice(at + 1, at + 220))
  return next[0] === mark && next.index === 1 && long && !tagged ? 'reopened' : undefined
}

/** Pairs a text's quotation marks. A speech may run over paragraphs, with or without a mark at the start of each. */
export function quotationsIn(text: string): Quotations {
  const found: Quotations = { spans: [], unpaired: [] }
  let open: number[] = []
  /** Gives up the quotations from this depth inwards. */
  function close(depth: number, to: number, paired: boolean): void {
    const [from = 0, ...inner] = open.splice(depth)
    found.unpaired.push(...(paired ? [] : [from]), ...inner)
    if (depth === 0) found.spans.push({ from, to })
  }

  for (const { index: at, 0: mark } of `${text}\n`.matchAll(/[“”"「」『』‘’\n]/g)) {
    const depthOf = (closer: string) => open.findLastIndex((start) => partners[text.charAt(start)] === closer)
    // 6'2" is a height.
    if (mark === '"' && depthOf('”') < 0 && /\d/.test(text.charAt(at - 1))) continue
    if (mark === '\n') {
      if (open[0] === undefined) continue
      const sequel = goesOn(text, open[0], at)
      if (sequel === 'reopened') open = open.slice(0, 1)
      if (sequel !== 'closed later') close(0, at, sequel === 'reopened')
    } else if (mark === '’') {
      // It is also the apostrophe, so one with no opener is let be.
      const inWord = letter.test(text.charAt(at - 1)) && letter.test(text.charAt(at + 1))
      if (!inWord && depthOf(mark) >= 0) close(depthOf(mark), at + 1, true)
    } else if (mark === '"' ? straightCloses(text, at, depthOf('”') >= 0) : !partners[mark]) {
      const depth = depthOf(mark === '"' ? '”' : mark)
      if (depth >= 0) close(depth, at + 1, true)
      else found.unpaired.push(at)
    } else {
      if (partners[text.charAt(open.at(-1) ?? -1)] === partners[mark]) close(open.length - 1, at, false)
      open.push(at)
    }
  }
  found.unpaired.sort((a, b) => a - b)
  return found
}
