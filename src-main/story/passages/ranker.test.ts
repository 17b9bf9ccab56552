import fc from 'fast-check'
import { expect, test } from 'vitest'
import en from '../../../resources/sample/en.json'
import zh from '../../../resources/sample/zh.json'
import { findPassages, indexText } from './ranker'

const sourcesOf = (texts) => texts.map((text, at) => ({ at, index: indexText(text) }))
const chaptersOf = (book) => book.chapters.flatMap(({ paragraphs }) => paragraphs?.join('\n') ?? [])

test('a passage is found by a few of its words, in whole sentences', () => {
  const [best] = findPassages(sourcesOf(chaptersOf(zh)), '他想起右掌的刀口，指头还是弯不拢', { limit: 3, length: 80 })
  expect(best.source.at).toBe(1)
  expect(best.text).toContain('刀口横过整个右掌，五根指头一根也弯不拢。')
  expect(best.text.length).toBeLessThanOrEqual(80)
})

test('English words match in another case and with another ending', () => {
  const sources = sourcesOf([
    ...chaptersOf(en),
    'It rained. The tinker was mending two Kettles by the gate. Nobody came.',
  ])
  expect(findPassages(sources, 'tinkers mend a kettle', { limit: 1, length: 50 })).toMatchObject([
    { text: 'The tinker was mending two Kettles by the gate.' },
  ])
})

test('each of two beats gets its passage, and words that the book lacks get none', () => {
  const sources = sourcesOf([...chaptersOf(zh), '她把青瓷药瓶埋在槐树底下。', '驼队在戈壁滩上丢了罗盘。'])
  const found = findPassages(sources, '挖出槐树下的青瓷药瓶 → 驼队找回戈壁的罗盘', { limit: 2, length: 80 })
  expect(found.map(({ source }) => source.at).sort()).toEqual([3, 4])
  expect(findPassages(sources, '量子纠缠', { limit: 2, length: 80 })).toEqual([])
  expect(findPassages([], '药瓶', { limit: 2, length: 80 })).toEqual([])
})

test('a phrase is found wherever it stands in a long text, across the edges of cells and sheets too', () => {
  const filler = chaptersOf(zh).join('\n').repeat(3)
  const phrase = '琥珀罗盘坠崖'
  const holds = (at) => {
    const text = filler.slice(0, at) + phrase + filler.slice(at)
    const [best] = findPassages(sourcesOf([filler, text]), phrase, { limit: 1, length: 100 })
    expect(best.text).toContain(phrase)
    expect(text.slice(best.from, best.to)).toBe(best.text)
  }
  const edges = indexText(filler).starts.flatMap((start) => [[Math.max(0, start - 3)]])
  fc.assert(fc.property(fc.nat(filler.length), holds), { seed: 3, numRuns: 100, examples: edges })
})
