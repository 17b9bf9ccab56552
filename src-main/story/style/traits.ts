import type { Dimension, DimensionKey } from '@shared/contract/style'
import { isSceneBreak, linesOf } from '@shared/prose/document'
import { countLength, type Language } from '@shared/prose/text'
import { dimensionsFor, measures, narrationOf, type Sentence } from './dimensions'
import { shortestScored } from './drift'
import { addCounts, habitsOf, plainScript, proseSentences, type Counts } from './habits'
import { evenlySpaced } from './spacing'

interface Trait {
  hits: number
  base: number
  words: Counts
  quote: string | null
  described?: { note: string; quote: string }
}

/** All that is kept of one sample. */
export interface Traits {
  length: number
  habits: Counts
  dimensions: Partial<Record<DimensionKey, Trait>>
  /** Some of its paragraphs, to learn how much the author's own vary. */
  probes: string[]
}

const wordsKept = 40
const quoteLengths = { zh: { least: 6, most: 90 }, en: { least: 3, most: 50 } }
const probeEvery = 250
const mostProbes = 200

/** Not a heading, nor a piece of a sentence or of a speech. */
const isWhole = (text: string): boolean =>
  /^\P{Ll}.*[。！？.!?][”"」]?$/u.test(text) && (text.match(/[“”"「」]/g)?.length ?? 0) % 2 === 0

const commonest = (words: Counts, count: number): [string, number][] =>
  Object.entries(words)
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
    .slice(0, count)

function sentencesIn(text: string, language: Language): (Sentence & { quote: string })[] {
  const plain = plainScript(text)
  const narration = narrationOf(plain)
  let at = 0
  return proseSentences(plain).map((sentence) => {
    const from = plain.indexOf(sentence, at)
    at = from + sentence.length
    return {
      text: sentence,
      quote: text.slice(from, at),
      narration: narration.slice(from, at),
      length: countLength(sentence, language),
      opensParagraph: from === 0 || plain[from - 1] === '\n',
    }
  })
}

/** The quote of a mean is the passage nearest to it, and of anything else the sentence that shows most of it. */
function traitOf(
  key: DimensionKey,
  paragraphs: string[],
  sentences: ReturnType<typeof sentencesIn>,
  language: Language,
): Trait {
  const measure = measures[key]
  const trait: Trait = { hits: 0, base: 0, words: {}, quote: null }
  const { least, most } = quoteLengths[language]
  let best = 0
  for (const sentence of sentences) {
    const found = measure.hits(sentence, language)
    const hits = typeof found === 'number' ? found : found.length
    if (typeof found !== 'number') for (const word of found) addCounts(trait.words, { [word]: 1 })
    trait.hits += hits
    trait.base += measure.base(sentence, language)
    const fits = sentence.length >= least && sentence.length <= most && isWhole(sentence.text)
    const weight = (hits / Math.sqrt(sentence.length + least)) * (fits ? 1 : 0.01)
    if (weight > best) [best, trait.quote] = [weight, sentence.quote]
  }
  if (measure.unit === 'length') {
    const gap = (text: string) => Math.abs(countLength(text, language) - trait.hits / trait.base)
    const passages = key === 'paragraph' ? paragraphs : sentences.map(({ quote }) => quote)
    trait.quote =
      passages.map((text) => ({ text, gap: gap(text) + (isWhole(text) ? 0 : most) })).sort((a, b) => a.gap - b.gap)[0]
        ?.text ?? null
  }
  // A narrator who never says "I" is shown by one who says "he" or "she".
  if (key === 'viewpoint' && trait.hits * 2 < trait.base)
    trait.quote =
      sentences.find((sentence) => measure.base(sentence, language) > 0 && !measure.hits(sentence, language))?.quote ??
      null
  return {
    ...trait,
    words: Object.fromEntries(commonest(trait.words, wordsKept)),
    quote: trait.quote?.slice(0, 600).toWellFormed() ?? null,
  }
}

/** Counts a sample. It needs no model and no database. */
export function traitsOf({ text, language }: { text: string; language: Language }): Traits {
  const paragraphs = linesOf(text).filter((line) => !isSceneBreak(line))
  const tidy = paragraphs.join('\n')
  const sentences = sentencesIn(tidy, language)
  const scored = paragraphs.filter((paragraph) => countLength(paragraph, language) >= shortestScored[language])
  return {
    length: countLength(tidy, language),
    habits: habitsOf(tidy, language),
    dimensions: Object.fromEntries(
      dimensionsFor(language).map((key) => [key, traitOf(key, paragraphs, sentences, language)]),
    ),
    probes: evenlySpaced(scored, Math.min(mostProbes, Math.max(16, Math.ceil(tidy.length / probeEvery / 4)))),
  }
}

export interface Sample {
  label: string
  traits: Traits
}

const scales = { length: 1, percent: 100, rate: 1000 }
const quotesShown = 3

/** The dimensions of these samples taken together. Of a model's descriptions, the latest sample's stands. */
export function mergedDimensions(samples: readonly Sample[], language: Language): Dimension[] {
  return dimensionsFor(language).map((key) => {
    const traits = samples.flatMap(({ label, traits }) => {
      const trait = traits.dimensions[key]
      return trait ? { ...trait, source: label } : []
    })
    const sum = (part: 'hits' | 'base') => traits.reduce((total, trait) => total + trait[part], 0)
    const words = traits.reduce<Counts>((total, trait) => addCounts(total, trait.words), {})
    const { described, source = '' } = traits.findLast((trait) => trait.described) ?? {}
    const counted = traits.flatMap(({ quote, source }) =>
      quote && quote !== described?.quote ? { quote, source } : [],
    )
    const { unit } = measures[key]
    return {
      key,
      unit,
      note: described?.note ?? null,
      value: Math.round((10 * scales[unit] * sum('hits')) / (sum('base') || 1)) / 10,
      favourites: commonest(words, 5).map(([word]) => word),
      evidence: [
        ...(described ? [{ quote: described.quote, source }] : []),
        ...evenlySpaced(counted, quotesShown - (described ? 1 : 0)),
      ],
    }
  })
}

export const mergedHabits = (samples: readonly Pick<Sample, 'traits'>[]): Counts =>
  samples.reduce<Counts>((total, { traits }) => addCounts(total, traits.habits), {})
