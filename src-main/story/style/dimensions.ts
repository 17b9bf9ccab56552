import { dimensionKeys, generalDimensions, type Dimension, type DimensionKey } from '@shared/contract/style'
import { quotationsIn } from '@shared/prose/speech'
import { countLength, type Language } from '@shared/prose/text'

/** A sentence as it is counted: in `plainScript`, with the part of it that is not speech. */
export interface Sentence {
  text: string
  narration: string
  length: number
  opensParagraph: boolean
}

/** A dimension's value is the sum of `hits` over the sum of `base`. Hits that are words are also counted by name. */
interface Measure {
  unit: Dimension['unit']
  hits: (sentence: Sentence, language: Language) => number | string[]
  base: (sentence: Sentence, language: Language) => number
}

type Patterns = Partial<Record<Language, RegExp>>

const matching =
  (patterns: Patterns, part: 'text' | 'narration' = 'text') =>
  (sentence: Sentence, language: Language): string[] => {
    const pattern = patterns[language]
    return (pattern && sentence[part].match(pattern)?.map((word) => word.toLowerCase())) ?? []
  }
const howMany = (patterns: Patterns, part?: 'narration') => (sentence: Sentence, language: Language) =>
  matching(patterns, part)(sentence, language).length

const length = (sentence: Sentence): number => sentence.length
const each = (): number => 1
const rate = (patterns: Patterns): Measure => ({ unit: 'rate', hits: matching(patterns), base: length })

const clausesOf = ({ text }: Sentence): string[] => text.match(/\p{Script=Han}+/gu) ?? []
const shortSentence = { zh: 12, en: 8 }
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

/** The four-character words of the Unicode library's dictionary, nearly all of which are idioms. */
const idiomsIn = (sentence: Sentence): string[] =>
  Array.from(segmenter.segment(sentence.text), ({ segment }) => segment).filter((word) =>
    /^\p{Script=Han}{4}$/u.test(word),
  )

const classical = '之其者乃亦皆遂吾汝矣乎哉焉曰'

export const measures: Record<DimensionKey, Measure> = {
  sentence: { unit: 'length', hits: length, base: each },
  rhythm: { unit: 'percent', hits: ({ length }, language) => Number(length <= shortSentence[language]), base: each },
  paragraph: { unit: 'length', hits: length, base: ({ opensParagraph }) => Number(opensParagraph) },
  dialogue: {
    unit: 'percent',
    hits: ({ length, narration }, language) => Math.max(0, length - countLength(narration, language)),
    base: length,
  },
  punctuation: rate({ zh: /——|……|[，、；：！？]/g, en: /--|\.\.\.|[,;:!?—…]/g }),
  diction: rate({
    zh: /但是|可是|然而|于是|然后|因为|所以|虽然|如果|忽然|突然|只见|原来|不过|只是|竟然|似乎|[却便遂]/g,
    en: /\b(?:\w{3,}ly(?<!only|family|reply)|however|indeed|perhaps|though|yet|thus|rather|quite|very|just)\b/gi,
  }),
  viewpoint: {
    unit: 'percent',
    hits: howMany({ zh: /[我咱吾]/g, en: /\b(?:I|[Mm]e|[Mm]y|[Ww]e|[Oo]ur)\b/g }, 'narration'),
    base: howMany({ zh: /[我咱吾他她]/g, en: /\b(?:I|me|my|we|our|s?he|him|his|her|they|their)\b/gi }, 'narration'),
  },
  imagery: rate({
    zh: /仿佛|好像|好似|宛如|犹如|如同|恰似|似的|一般|(?<![画神佛雕塑影不])像/g,
    en: /\b(?:like an?|as if|as though|as \w+ as an?)\b/gi,
  }),
  tone: { unit: 'percent', hits: ({ text }) => Number(/[!?！？]\P{L}*$/u.test(text)), base: each },
  particles: rate({ zh: /[啊呀吧呢吗嘛哦啦哩罢呗喽哇么矣乎哉也耳](?=[，。！？…”」])/g }),
  idioms: { unit: 'rate', hits: idiomsIn, base: length },
  register: {
    unit: 'percent',
    hits: matching({ zh: new RegExp(`[${classical}]`, 'g') }),
    base: howMany({ zh: new RegExp(`[${classical}的了着这那们吗呢很说]`, 'g') }),
  },
  cadence: {
    unit: 'percent',
    hits: (sentence) => clausesOf(sentence).filter(({ length }) => length === 4).length,
    base: (sentence) => clausesOf(sentence).length,
  },
  parallelism: {
    unit: 'percent',
    hits: (sentence) =>
      Number(clausesOf(sentence).some(({ length }, at, all) => length >= 5 && length === all[at + 1]?.length)),
    base: each,
  },
  reduplication: rate({ zh: /(?![太奶妈爸爷哥姐弟妹姥叔婆公娘])(\p{Script=Han})\1(?:(\p{Script=Han})\2)?/gu }),
  speechTags: rate({ zh: /[笑说问喝叫叹答]?[曰道](?=[：:])|[说问答喊](?=[：:，。])/g }),
}

export const dimensionsFor = (language: Language): readonly DimensionKey[] =>
  language === 'zh' ? dimensionKeys : generalDimensions

/** The text with a space in place of each character of speech. */
export function narrationOf(text: string): string {
  let [narration, at] = ['', 0]
  for (const { from, to } of quotationsIn(text).spans) {
    narration += text.slice(at, from) + ' '.repeat(to - from)
    at = to
  }
  return narration + text.slice(at)
}
