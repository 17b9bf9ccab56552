import { diffChars } from 'diff'
import type { Replacement } from './rewrite'
import type { Language } from './text'

const han = '\\p{Script=Han}'
/** Chinese characters, and the marks that only Chinese uses. */
const chinese = `[${han}，。！？：；、（）《》「」『』【】]`
const wideOf: Record<string, string> = { ',': '，', '.': '。', '!': '！', '?': '？', ':': '：', ';': '；' }
const widened = (marks: string): string => marks.replace(/[,.!?:;]/g, (mark) => wideOf[mark] ?? mark)

/** Characters with no width that web pages leave in text. Joiners stay, since emoji and some scripts need them. */
export const withoutInvisible = (text: string): string =>
  text.replace(/[\u200B\u2060\uFEFF\u00AD]/g, '').replaceAll('\u00A0', ' ')

/** Which way a straight quote plainly faces, by what stands beside it. A verb of speech tells only beside a stray one. */
function facing(before: string, after: string, hasStray: boolean): '“' | '”' | undefined {
  if (!before || /[：:]/.test(before)) return '“'
  if (!after || /[，。！？；,!?;]/.test(after)) return '”'
  return hasStray && /[说道问答喊]/.test(before) ? '“' : undefined
}

/** Straight double quotes open and close by turns, counting the curly ones too. After a stray one, the next plain one sets the turn right. */
function pairQuotes(text: string): string {
  const hasStray = text.split(/["“”]/).length % 2 === 0
  let open = false
  return text.replace(/["“”]/g, (quote, at: number) => {
    const known = quote === '"' ? facing(text.charAt(at - 1), text.charAt(at + 1), hasStray) : quote
    open = known ? known === '“' : !open
    return open ? '“' : '”'
  })
}

/** A mark between letters or digits, as in 3.5, 12:30 or a web address, is left alone. */
function tidyChinese(text: string): string {
  // A silence, as "......", is in no language of its own.
  if (!new RegExp(`${han}|^["“][^\\p{L}\\p{N}]+["”]$`, 'u').test(text)) return text
  return pairQuotes(text)
    .replace(new RegExp(`(?<=${chinese}|[“”])[ \u3000]+(?=[,.!?:;)…—])`, 'gu'), '')
    .replace(/(?:\.{3,}|。{3,}|·{3,}|…)+/g, (dots) => (/^(?:……)+$/.test(dots) ? dots : '……'))
    .replace(/(?<!\w)(?:-{2,}|—{2,})|-{2,}(?!\w)/g, (dashes) => (dashes.startsWith('—') ? dashes : '——'))
    .replace(new RegExp(`\\((?=[^()]*${han})([^()]*)\\)`, 'gu'), '（$1）')
    .replace(new RegExp(`(?<!\\w)'(?=[^']*${han})([^']*)'(?!\\w)`, 'gu'), '‘$1’')
    .replace(new RegExp(`(?<=${chinese}|[”’…—])(?:[,!?:;]|\\.(?![A-Za-z]))+`, 'gu'), widened)
    .replace(new RegExp(`[,!?:;]+(?= *[${han}“])`, 'gu'), widened)
    .replace(
      new RegExp(`(?<=[，。！？：；、…”“]) +(?=${chinese}|[“”])|(?<=${chinese}) +(?=[，。！？：；、”“])`, 'gu'),
      '',
    )
}

/** An apostrophe that starts a word stands for missing letters in these, and opens a quotation in any other. */
const elided = /'(?=(?:tis|twas|twere|em|cause|til|bout|n)\b|\d\d(?:s|\b(?!')))/gi

function tidyEnglish(text: string): string {
  return text
    .replace(/ {2,}/g, ' ')
    .replace(/\.{3}/g, '…')
    .replace(/(?<!-)-{2,3}(?!-)/g, '—')
    .replace(/(?<=[\p{L}\p{N}]) (?=[,;:!?]+(?:["'”’\s]|$)|\.(?:["'”’]|$| (?!\.)))/gu, '')
    .replace(elided, '’')
    .replace(/(?<=^|[\s([]|[\s([]['‘]|^['‘])"|(?<=—)"(?=[\p{L}\p{N}])/gu, '“')
    .replace(/(?<=^|[\s([“])'|(?<=—)'(?=[\p{L}\p{N}])/gu, '‘')
    .replaceAll('"', '”')
    .replaceAll("'", '’')
}

/** A paragraph with no indent, and with the punctuation of its language. No letter or digit changes. */
export function tidied(paragraph: string, language: Language): string {
  const tidy = language === 'zh' ? tidyChinese : tidyEnglish
  let text = withoutInvisible(paragraph).trim()
  // One mark that is put right can make its neighbour Chinese.
  for (let next = tidy(text); next !== text; next = tidy(text)) text = next
  return text
}

/** `tidied` as the smallest replacements, so that the words between them keep their marks and origins. */
export function tidyings(paragraph: string, language: Language): Replacement[] {
  const replacements: Replacement[] = []
  let at = 0
  for (const { added, removed, value } of diffChars(paragraph, tidied(paragraph, language))) {
    const last = replacements.at(-1)
    if (removed) replacements.push({ from: at, to: at + value.length, text: '' })
    else if (added && last?.to === at) last.text += value
    else if (added) replacements.push({ from: at, to: at, text: value })
    if (!added) at += value.length
  }
  return replacements
}
