import fc from 'fast-check'
import { expect, test } from 'vitest'
import { docFromText, docSchema, plainText, tidyText } from './document'
import { reviseDoc } from './revise'
import { rewriteWords } from './rewrite'
import { sentencesOf, termsOf } from './sentences'

fc.configureGlobal({ seed: 9, numRuns: 300 })
const from = (letters, bounds) => fc.string({ unit: fc.constantFrom(...letters), ...bounds })

test('replacing words gives the same text however the paragraph is cut into spans', () => {
  const find = (text) =>
    Array.from(text.matchAll(/甲乙/g), ({ index }) => ({ from: index, to: index + 2, text: '丁丁丁' }))
  fc.assert(
    fc.property(fc.array(from('甲乙丙', { minLength: 1, maxLength: 4 }), { minLength: 1 }), (spans) => {
      const doc = docFromText('x')
      doc.content[0].content = spans.map((text) => ({ type: 'text', text }))
      expect(plainText(docSchema.parse(rewriteWords(doc, find)))).toBe(spans.join('').replaceAll('甲乙', '丁丁丁'))
    }),
  )
})

test('a revised document has the new text and distinct ids, and keeps the paragraphs that stayed', () => {
  fc.assert(
    fc.property(from('甲乙\n'), from('甲乙\n'), (before, after) => {
      const revised = reviseDoc(docFromText(before), after)
      expect(plainText(revised)).toBe(tidyText(after))
      expect(new Set(revised.content.map(({ attrs }) => attrs.id)).size).toBe(revised.content.length)
    }),
  )
  const old = docFromText('一\n二\n三', { kind: 'imported', candidateId: null })
  const { content } = reviseDoc(old, '一\n二改\n三\n四')
  expect([content[0], content[1].attrs, content[2]]).toEqual([old.content[0], old.content[1].attrs, old.content[2]])
})

test('sentences and terms', () => {
  expect(sentencesOf('他说：“走。”她没动\nIt cost 3.50. "Why?" No')).toEqual([
    '他说：“走。”',
    '她没动',
    'It cost 3.50.',
    '"Why?"',
    'No',
  ])
  fc.assert(
    fc.property(
      from('字a。.” \n'),
      (text) => sentencesOf(text).join('').replace(/\s/g, '') === text.replace(/\s/g, ''),
    ),
  )
  expect(termsOf('左臂断，the Broken wrists')).toEqual(['左臂', '臂断', 'broken', 'wrists'])
})
