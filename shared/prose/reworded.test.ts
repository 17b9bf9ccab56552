import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findReworded } from './reworded'

const blocks = (text) => text.split('\n').map((line, at) => ({ id: `b${at}`, text: line }))
const follow = (quote, before, after) =>
  findReworded({ wording: quote, original: quote }, { before: blocks(before), after: blocks(after) })?.text

test.each([
  ['他再也没有醒过来。', '他再也没醒过来。'],
  ['他再也没有醒过来。', '她再也没有醒转来。'],
  ['他再也没有醒过来。', '他终究再也没能醒过来。'],
  ['Tobin never woke again.', 'Tobin never wakened again.'],
  ['Tobin never woke again.', 'Toby never once woke again.'],
  ['Tobin died.', 'Tobin dies.'],
])('%s is found as %s', (quote, reworded) => {
  expect(follow(quote, `天亮了。 ${quote} It rained.`, `天亮了。 ${reworded} It rained.`)).toBe(reworded)
})

test.each([
  ['他再也没有醒过来。', '他起身去了码头。'],
  ['他再也没有醒过来。', '他再也'],
  ['Tobin never woke again.', 'Tobin never liked the sea.'],
  ['Tobin never woke again.', ''],
])('%s is not found in "%s"', (quote, other) => {
  expect(follow(quote, `天亮了。 ${quote} It rained.`, `天亮了。 ${other} It rained.`)).toBeUndefined()
})

test('a sentence like the quote that was there before is not taken for it, even as it is edited', () => {
  const [quote, twin, edited] = ['他再也没有醒过来。', '她再也没有哭过来。', '她再也没有笑过来。']
  expect(follow(quote, quote + twin, twin)).toBeUndefined()
  expect(follow(quote, `天亮了。${quote}\n${twin}`, `天亮了。\n${edited}`)).toBeUndefined()
  expect(follow(quote, quote + twin, `他再也没醒。${twin}`)).toBe('他再也没醒。')
  const missing = { wording: quote, original: quote, blockId: 'b0' }
  expect(findReworded(missing, { before: blocks(twin), after: blocks(edited) })).toBeUndefined()
})

test('a quote that a paragraph break parts stands at its longer part', () => {
  expect(
    follow('He slept, and never woke again.', 'He slept, and never woke again.', 'He slept,\nand never woke again.'),
  ).toBe('and never woke again.')
})

test('whatever is found is a passage of the new text', () => {
  const text = fc.string({ unit: fc.constantFrom(...'他再没有醒，。\nab c𠮷'), maxLength: 30 })
  fc.assert(
    fc.property(text, text, text, text, (head, quote, tail, edited) => {
      const edit = { before: blocks(head + quote + tail), after: blocks(head + edited + tail) }
      const found = findReworded({ wording: quote, original: quote }, edit)
      if (!found) return
      expect(found.block.text.slice(found.from, found.to)).toBe(found.text)
      expect(found.text.trim() && found.text.isWellFormed()).toBe(true)
    }),
    { seed: 21, numRuns: 500 },
  )
})
