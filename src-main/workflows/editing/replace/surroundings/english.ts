import { isEnglishVerb, isEnglishWord } from '../../../../story/style/english-words'
import type { Reader, Surrounding } from './surroundings'

// A capital marks a name, except where the sentence or the calendar calls for one. Only a name that is also a common
// word or a month is in doubt there.

const setOf = (words: string) => new Set(words.split(' '))

const months = setOf('January February March April May June July August September October November December')
const beforeMonth = setOf('in last next this every early late mid until till since during through throughout')
const ordinal = String.raw`\d+(?:st|nd|rd|th)?|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th`
const beforeOfMonth = new RegExp(
  `^(?:${ordinal}|month|end|middle|beginning|start|rest|(?:day|week|morning|night)s?)$`,
  'i',
)
const afterMonth = /^(?:\d.*|day|morning|afternoon|evening|night|sun|sunshine|weather|air)$/i
const determiners = setOf('the a an his its their thy')
const subjects = setOf('I you he she it we they')
const places = setOf('Street Lane Road Avenue Square Cottage House Hall Inn Garden Gardens Park Hill Day')
const titles = /\b(?:Mr|Mrs|Ms|Dr|St)\. $/

/** What follows a subject, besides the verbs that end in -ed or -s and the adverbs that end in -ly. */
const afterSubject = setOf(
  'and or nor who whose himself herself too also alone never always often still just then only now soon already once ' +
    'is was has had does did could would should might must can cannot will shall may ' +
    'said went came saw took gave made knew thought told felt found got stood sat ran held kept left let put set read ' +
    'began broke brought bought built caught chose drew drank drove ate fell fought flew forgot froze grew heard hid hit ' +
    'hung knelt laid lay led lit lost meant met paid rode rang rose sang sank sent shook shot shut slept slid spoke spent ' +
    'spun sprang stole struck swam swept swore swung taught threw tore understood woke wore wept won wrote bent bit blew ' +
    'became crept cut dug leant leapt shrank sought withdrew',
)

const letter = /[\p{L}\d]/u
const wordsBefore = /(?:([\p{L}\d]+)[ -])?([\p{L}\d]+)[ -]$/u
const wordAfter = /^([ -])([\p{L}\d]+)(['’]t\b)?/u
/** A sentence, a paragraph or a speech starts after this. */
const opening = /(?:^|[\n\t]|[.!?…:—–]["'”’)_*]*|["“‘(]|(?:^|\s)')[ _*]*$/

function enclosingWord(text: string, from: number, to: number): string {
  while (letter.test(text.charAt(from - 1))) from--
  while (letter.test(text.charAt(to))) to++
  return text.slice(from, to)
}

export function englishReader(name: string): Reader {
  const isMonth = months.has(name)
  const inDoubt = isMonth || (/^\p{Lu}\p{Ll}+$/u.test(name) && isEnglishWord(name.toLowerCase()))
  const verdicts = new Map<string, boolean>()
  function followsSubject(word: string): boolean {
    const follows =
      verdicts.get(word) ??
      (afterSubject.has(word) || /^\p{Ll}{2,}(?:ed|ly)$/u.test(word) || (word.endsWith('s') && isEnglishVerb(word)))
    verdicts.set(word, follows)
    return follows
  }
  const alone = { word: name, isName: true }
  const other = (...words: string[]): Surrounding => ({ word: words.join(' '), isName: false })

  return (text, at) => {
    const end = at + name.length
    const word = enclosingWord(text, at, end)
    if (word.length > name.length) return other(word)
    if (!inDoubt) return alone
    const [lead, rest] = [text.slice(Math.max(0, at - 30), at), text.slice(end, end + 200)]
    const [, second = '', previous = ''] = wordsBefore.exec(lead) ?? []
    const [, joint, next = '', negated] = wordAfter.exec(rest) ?? []

    if (joint === '-' && next) return other(`${name}-${next}`)
    if (places.has(next) || (isMonth && afterMonth.test(next))) return other(name, next)
    if (determiners.has(previous.toLowerCase()) && !/^\p{Lu}/u.test(next)) return other(previous.toLowerCase(), name)
    if (isMonth && previous === 'of' && beforeOfMonth.test(second)) return other(second, 'of', name)
    const dated = isMonth && (beforeMonth.has(previous.toLowerCase()) || /^\d/.test(previous))
    if (dated && !/^['’]s/.test(rest)) return other(previous.toLowerCase(), name)

    const asks = /^[^.!\n]*\?/.test(rest)
    const opens = opening.test(lead) || (asks && lead.endsWith(', ') && subjects.has(next))
    if (!next || negated || !opens || titles.test(lead) || followsSubject(next)) return alone
    // "Will Turner came", but "Will Jane come?" and "May God forgive you".
    const [, third = ''] = /^ \S+ (\p{L}+)/u.exec(rest) ?? []
    const isSurname = /^\p{Lu}\p{Ll}/u.test(next) && !asks && (!third || followsSubject(third))
    return isSurname ? alone : other(name, next)
  }
}
