import fc from 'fast-check'
import { expect, test } from 'vitest'
import { RepeatIndex, sizes } from './repeat-index'
import { findRepeats } from './repeats'

const earlier = { distanceOf: () => 1, headingOf: (id) => id }
/** Letters from a block of its own, so that two of these share nothing. */
const lettersFrom = (block, length) =>
  fc.string({ unit: fc.nat(499).map((at) => String.fromCharCode(0x4e00 + 500 * block + at)), ...length })

test.each(['zh', 'en'])(
  'a shared passage is found from the shortest length on, wherever it stands (%s)',
  (language) => {
    const { shortest } = sizes[language]
    const around = fc.tuple(...[1, 2, 3, 4].map((block) => lettersFrom(block, { maxLength: 40, size: 'max' })))
    const shared = lettersFrom(0, { minLength: shortest, maxLength: shortest }).filter(
      (text) => new Set(text).size > 20,
    )
    return fc.assert(
      fc.asyncProperty(shared, around, async (passage, [a, b, c, d]) => {
        const index = new RepeatIndex(language)
        const quotesIn = (text) =>
          findRepeats(text, index, earlier)
            .filter(({ against }) => against.source)
            .map(({ quote }) => quote)
        await index.cover(['one'], new Map([['one', a + passage + b]]))
        expect([quotesIn(c + passage + d), quotesIn(c + passage.slice(1) + d)]).toEqual([[passage], []])
        await index.cover(['one'], new Map([['one', a + b]]))
        expect(quotesIn(c + passage + d), 'once the earlier chapter has lost it').toEqual([])
      }),
      { seed: 5, numRuns: 150 },
    )
  },
)

test('a passage is shown beside the nearest chapter that has it, and the next one beside its own', async () => {
  const [first, second] = [0, 1].map((block) => fc.sample(lettersFrom(block, { minLength: 90 }), { seed: 1 })[0])
  const texts = new Map(Object.entries({ 1: first, 2: `${first}。`, 3: second, '-1': first + second }))
  const index = new RepeatIndex('zh')
  await index.cover([...texts.keys()], texts)
  const found = findRepeats(first + second, index, { distanceOf: Number, headingOf: String })
  expect(found.map(({ quote, against }) => [quote, against.source])).toEqual([
    [first, '1'],
    [second, '3'],
  ])
})
