import fc from 'fast-check'
import { expect, test } from 'vitest'
import { goingOn } from './seam'
import { weavingInto } from './weave'

const cut =
  '潮水退到第三级石阶的时候，顾禾听见了铃声。\n她把灯笼压低，贴着塘身往东走了二十来步。\n苇丛里有人在喘气，她伸手去拨'

/** What a shape makes of a reply that comes in pieces. Its text may only ever grow. */
function streamed(shape, reply, size) {
  let text = ''
  for (let end = size; end < reply.length + 2 * size; end += size) {
    const next = shape(reply.slice(0, end), end >= reply.length + size)
    expect(next.startsWith(text)).toBe(true)
    text = next
  }
  return text
}
const always = (shapeOf, reply, expected) =>
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 60 }),
      (size) => void expect(streamed(shapeOf(), reply, size)).toBe(expected),
    ),
    { seed: 2, numRuns: 25, examples: [[1]] },
  )

test.each([
  ['goes straight on', '那片苇叶。'],
  ['says the last words again', '她伸手去拨那片苇叶。'],
  ['says the last paragraphs again, spaced its own way', `${cut.slice(22).replace('\n', '\n\n')}那片苇叶。`],
  ['copies the whole text first', `${cut}那片苇叶。`],
  ['copies an earlier sentence first', '她把灯笼压低，贴着塘身往东走了二十来步。那片苇叶。'],
])('a continuation that %s adds only what is new', (_, reply) => {
  always(() => goingOn(cut), reply, `${cut}那片苇叶。`)
})

test('English gets its space back, and a short reply that the text happens to hold is kept', () => {
  always(() => goingOn('It rained. She opened the'), 'She opened the door.', 'It rained. She opened the door.')
  always(() => goingOn('It rained. She opened the'), 'theatre.', 'It rained. She opened the theatre.')
  always(() => goingOn('他走了。她也走了'), '。', '他走了。她也走了。')
})

test.each([
  ['starts again in other words', '潮水退到第三级石阶的时候，顾禾忽然听到一阵铃响。'],
  ['only repeats', cut],
])('a continuation that %s is refused', (_, reply) => {
  expect(() => streamed(goingOn(cut), reply, 7)).toThrow(expect.objectContaining({ code: 'repeated' }))
})

test('an expansion keeps every paragraph and the ending, and leaves out remarks and repeats', () => {
  const reply =
    '好的：\n[1]\n铃声很轻。\n她把灯笼压低，贴着塘身往东走了二十来步。\n【2】风大了。潮水退到第三级石阶的时候，顾禾听见了铃声。\n[3]\n她停下。'
  const [first, second, last] = cut.split('\n')
  always(() => weavingInto(cut), reply, [first, '铃声很轻。', second, '风大了。', '她停下。', last].join('\n'))
  const whole = `扩写如下：\n${first}铃声很轻。\n${second}\n风大了。\n${last}`
  always(() => weavingInto(cut), whole, [first, '铃声很轻。', second, '风大了。', last].join('\n'))
  expect(() => streamed(weavingInto(cut), cut, 9)).toThrow(expect.objectContaining({ code: 'repeated' }))
})
