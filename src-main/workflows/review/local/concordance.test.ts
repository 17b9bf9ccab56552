import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Concordance, usesIn } from './concordance'

// The first two share a bucket.
const textOf = (length) => fc.string({ unit: fc.constantFrom('\u4e00', '\u5200', '玄', '德'), ...length })

test('a concordance finds what a search of the whole text finds, with a place left open or none', () => {
  const given = [fc.array(textOf({ maxLength: 60, size: 'max' })), textOf({ minLength: 2, maxLength: 4 }), fc.nat(4)]
  fc.assert(
    fc.property(...given, (texts, word, { open }) => {
      const pattern = new RegExp(`(?=(${Array.from(word, (each, at) => (at === open ? '.' : each)).join('')}))`, 'g')
      const expected = texts.flatMap((text) => Array.from(text.matchAll(pattern), ([, use]) => use))
      const concordances = texts.map((text) => new Concordance(text))
      expect(usesIn(concordances, word, open).sort()).toEqual(expected.sort())
    }),
    { seed: 3, numRuns: 300 },
  )
})
