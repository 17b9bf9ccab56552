import fc from 'fast-check'
import { expect, test } from 'vitest'
import { quotationsIn } from './speech'

const long = 'word '.repeat(40)

test.each([
  '他说：“她喊‘快走’，我就走了。”',
  '「她喊『快走』。」',
  '"Go," he said, "and don\'t look back." He was 6\'2" tall.',
  '‘Don’t,’ said the boys’ mother.',
  '他道：“好。"便走了。',
  `“${long}\n“And that was all.”`,
  '诗曰：“床前明月光，\n疑是地上霜。”',
])('%j is paired', (text) => expect(quotationsIn(text).unpaired).toEqual([]))

test.each([
  ['“走吧。\n“好。”', [0]],
  ['走吧。”他说。', [3]],
  ['“走吧。他说，“快。”', [0]],
  ['Go," he said, "now."', [3]],
  [`“${long}\n“No,” said Nell.`, [0]],
])('%j is not', (text, offsets) => expect(quotationsIn(text).unpaired).toEqual(offsets))

test('speech never overlaps, and only marks are unpaired', () => {
  const texts = fc.array(fc.constantFrom(...'“”"「」‘’\n 字a.')).map((parts) => parts.join(''))
  const holds = (text) => {
    const { spans, unpaired } = quotationsIn(text)
    expect(spans.every(({ from, to }, at) => from < to && to <= text.length && from >= (spans[at - 1]?.to ?? 0))).toBe(
      true,
    )
    expect(unpaired.every((at) => /[“”"「」‘]/.test(text[at]))).toBe(true)
  }
  fc.assert(fc.property(texts, holds), { seed: 8, numRuns: 500 })
})
