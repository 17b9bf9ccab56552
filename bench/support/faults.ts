import { pinyin } from 'pinyin-pro'
import type { LocalKind, Place } from '@shared/contract/review'
import { NameMatcher } from '@shared/prose/names'
import { sentencesOf } from '@shared/prose/sentences'
import type { Language } from '@shared/prose/text'

/** Names and words that no novel has. The bible and the rules are told of them. */
export const planted = {
  zh: { dead: '濮阳屿', early: '闻人澈', banned: '加微信', sensitive: '境外赌场' },
  en: { dead: 'Thorvald', early: 'Quillon', banned: 'Patreon', sensitive: 'online casino' },
}

/** Model-written, as a chat model would leave them. */
const leftovers = {
  zh: {
    opening: [
      '好的，以下是本章的内容：',
      '当然！下面是根据细纲续写的第十二章：',
      '以下是修改后的版本：',
      '明白了，我将按照您的要求续写这一章。',
      '这是为您创作的新章节：',
    ],
    closing: [
      '希望这一章符合您的预期！如需修改请告诉我。',
      '（本章字数：3120字）',
      '需要我继续写下一章吗？',
      '如果您想调整节奏或人物对话，可以随时告诉我。',
      '以上就是本章的全部内容。',
      '（全文约3000字）',
      '作为一个AI语言模型，我无法描写过于血腥的场面。',
    ],
    markup: ['## 夜宴', '```', '</think>', '**他终于明白了。**', '### 第三章', '<p>天色已晚。</p>'],
    stock: [
      '他的嘴角勾起一抹意味深长的弧度。',
      '她眼中闪过一丝不易察觉的慌乱。',
      '空气仿佛在这一刻凝固了。',
      '而这一切，才刚刚开始。',
      '一股难以言喻的情绪涌上心头。',
      '命运的齿轮开始转动。',
      '他深吸一口气，瞳孔骤然一缩，心中五味杂陈。',
      '他不知道的是，一场风暴正在酝酿。',
    ],
  },
  en: {
    opening: [
      "Sure! Here's the next chapter:",
      'Certainly. Here is the revised version of the scene:',
      'Below is Chapter 12, following your outline.',
      "Of course! I'll continue the story from where we left off.",
      'Here is the chapter you asked for:',
    ],
    closing: [
      'Let me know if you would like any changes!',
      '(Word count: 2,050)',
      'Would you like me to continue with the next chapter?',
      'I hope this chapter captures the tone you wanted.',
      "Feel free to ask if you'd like me to adjust the pacing.",
      '[Insert fight scene here]',
      'As an AI language model, I cannot describe that.',
    ],
    markup: ['## The Supper', '```', '</think>', '**He understood at last.**', '# Chapter 3', '<p>It was late.</p>'],
    stock: [
      'She let out a breath she didn’t know she was holding.',
      'A shiver ran down his spine.',
      'It was a testament to her resolve.',
      'His voice was barely above a whisper.',
      'The air was thick with tension.',
      'Little did they know what waited.',
      'She took a deep breath, her jaw clenched, the dread palpable.',
      'He couldn’t shake the feeling that he was watched.',
    ],
  },
}

export interface Ground {
  language: Language
  lines: string[]
  earlier: string[]
  names: string[]
  pick: <Item>(items: readonly Item[]) => Item | undefined
  /** Counts the chapters that are planted in, so that each form of a fault has its turn. */
  turn: number
}

/** Changes `lines`, and says how to know a place that finds it. Undefined if the chapter gives no opening. */
type Planter = (ground: Ground) => ((place: Place) => boolean) | undefined

const inTurn = (items: readonly string[], turn: number): string => items[turn % items.length] ?? ''
const overlaps = (words: string) => (place: Place) => words.includes(place.quote) || place.quote.includes(words)
const marksIn = (line: string, marks: RegExp): number => line.match(marks)?.length ?? 0

/** By a plain count of the marks, which owes nothing to the check. */
export const isBalanced = (line: string): boolean =>
  marksIn(line, /「/g) === marksIn(line, /」/g) &&
  marksIn(line, /『/g) === marksIn(line, /』/g) &&
  (line.includes('"') ? marksIn(line, /[“”"]/g) % 2 === 0 : marksIn(line, /“/g) === marksIn(line, /”/g))

/** A new paragraph, away from the ends and from any speech that runs over paragraphs. */
function insert({ lines, pick }: Ground, line: string): string {
  const gaps = [...lines.keys()].filter(
    (at) => at > 0 && isBalanced(lines[at - 1] ?? '') && isBalanced(lines[at] ?? ''),
  )
  lines.splice(pick(gaps) ?? 1, 0, line)
  return line
}

function mentionsIn({ lines, names }: Ground) {
  const matcher = new NameMatcher(names)
  return lines.flatMap((line, nth) =>
    matcher
      .find(line)
      .map(({ name, at }) => ({ nth, name, before: line.slice(0, at), after: line.slice(at + name.length) })),
  )
}

function rename(ground: Ground, mention: ReturnType<typeof mentionsIn>[number] | undefined, name: string) {
  if (!mention) return undefined
  ground.lines[mention.nth] = mention.before + name + mention.after
  return (place: Place) => place.about !== '' && name.includes(place.about)
}

/** Outside speech, the name opens a sentence that goes on about them, or has a speech tag. */
function isSubject({ before, after }: { before: string; after: string }): boolean {
  if (marksIn(before, /[“”"「」]/g) % 2 === 1) return false
  const tagged =
    /^笑?[曰道]：|^ (?:said|cried|replied)\b/.test(after) ||
    (/\b(?:said|cried|replied) (?:Mrs?\. )?$/.test(before) && /^[,.;]/.test(after))
  return (
    tagged ||
    (/(?:^|[。．！？”」]|(?<!Mrs?)[.!?]["”]? )$/.test(before) && /^(?![的之])\p{Script=Han}|^ [a-z]/u.test(after))
  )
}

function misspelling(name: string, { language, lines, pick, turn }: Ground): string {
  if (language === 'en') {
    const start = name.lastIndexOf(' ') + 1
    const at = start + (pick([...Array(name.length - start - 2).keys()]) ?? 0) + 1
    const [head, letter, next, tail] = [name.slice(0, at), name.charAt(at), name.charAt(at + 1), name.slice(at + 2)]
    return (
      head + inTurn([next + letter, next, letter + letter + next, (letter === 'e' ? 'a' : 'e') + next], turn) + tail
    )
  }
  const at = pick([...Array(name.length).keys()]) ?? 0
  if (turn % 4 === 0) return name.slice(0, -2) + name.slice(-1) + name.slice(-2, -1)
  // Half are homophones, as an input method makes them, and a quarter any other character of the chapter.
  const others = [...new Set(lines.join('').match(/\p{Script=Han}/gu))].filter((each) => each !== name[at])
  const sound = (character: string) => pinyin(character, { toneType: 'none' })
  const wrong = pick(turn % 4 === 1 ? others : others.filter((each) => sound(each) === sound(name.charAt(at))))
  return wrong ? name.slice(0, at) + wrong + name.slice(at + 1) : name
}

const listedWord =
  (kind: 'banned' | 'sensitive'): Planter =>
  (ground) => {
    const word = planted[ground.language][kind]
    return rename(ground, ground.pick(mentionsIn(ground)), word) && (({ about }) => about === word.toLowerCase())
  }

const lineOf =
  (kind: 'markup' | 'stock'): Planter =>
  (ground) =>
    overlaps(insert(ground, inTurn(leftovers[ground.language][kind], ground.turn)))

/** In the order of planting: none undoes an earlier one. */
export const planters: Partial<Record<LocalKind, Planter>> = {
  dead: (ground) => rename(ground, ground.pick(mentionsIn(ground).filter(isSubject)), planted[ground.language].dead),
  early: (ground) => rename(ground, ground.pick(mentionsIn(ground)), planted[ground.language].early),
  misspelt(ground) {
    const mention = ground.pick(mentionsIn(ground).filter(({ name }) => /\S{3}$/.test(name)))
    const wrong = mention && misspelling(mention.name, ground)
    return wrong && !ground.names.includes(wrong) ? rename(ground, mention, wrong) : undefined
  },
  banned: listedWord('banned'),
  sensitive: listedWord('sensitive'),
  repeat(ground) {
    const source = ground.turn % 3 === 0 ? ground.lines.join('\n') : (ground.pick(ground.earlier) ?? '')
    const [least, most] = ground.language === 'zh' ? [34, 200] : [110, 600]
    const fits = (sentence: string) =>
      sentence.length >= least && sentence.length <= most && !/[“”"「」『』‘]/.test(sentence)
    const sentence = ground.pick(sentencesOf(source.replaceAll('．', '。')).filter(fits))
    return sentence ? (insert(ground, sentence), (place) => overlaps(sentence.slice(4, -4))(place)) : undefined
  },
  markup: lineOf('markup'),
  stock: lineOf('stock'),
  remark({ language, lines, turn }) {
    const { opening, closing } = leftovers[language]
    const line = inTurn([...opening, ...closing], turn)
    lines.splice(opening.includes(line) ? 0 : lines.length, 0, line)
    return overlaps(line)
  },
  unpaired({ lines, pick }) {
    const sound = [...lines.keys()].filter((at) => lines.slice(Math.max(0, at - 1), at + 2).every(isBalanced))
    const mark = pick(
      sound.flatMap((nth) => Array.from((lines[nth] ?? '').matchAll(/[“”"「」]/g), ({ index }) => ({ nth, index }))),
    )
    if (!mark) return undefined
    const old = lines[mark.nth] ?? ''
    const line = (lines[mark.nth] = old.slice(0, mark.index) + old.slice(mark.index + 1))
    return ({ quote }) => line.includes(quote)
  },
}

/** A repeatable chooser. */
export function seededPick(seed: number): Ground['pick'] {
  let state = seed
  return (items) => items[Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * items.length)]
}
