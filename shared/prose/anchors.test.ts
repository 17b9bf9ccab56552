import fc from 'fast-check'
import { expect, test } from 'vitest'
import { anchorAt, locateAnchor, proseOf } from './anchors'
import { changesBetween } from './changes'
import { docFromText, docSchema, originShares, plainText } from './document'
import { reviseDoc } from './revise'
import { spliceDoc } from './splice'

const origin = { kind: 'generated', candidateId: 'c' }
const clause = fc.constantFrom('他走了。', '雨停了，', '“谁？”', 'She ran, ', 'and fell.', '灯𠮷灭')
const line = fc.oneof(
  { weight: 5, arbitrary: fc.array(clause, { minLength: 1, maxLength: 4 }).map((parts) => parts.join('').trim()) },
  fc.constant('* * *'),
)
const text = fc.array(line, { minLength: 1, maxLength: 5 }).map((lines) => lines.join('\n'))

test('any of the changes between two texts can be made in a document, and all of them give the second', () => {
  const holds = (old, next, seed) => {
    const changes = changesBetween(old, next)
    expect(plainText(spliceDoc(docFromText(old), changes, origin))).toBe(next)
    const some = changes.filter((_, at) => (seed >> at) & 1)
    const byHand = some.reduceRight((done, { from, to, text }) => done.slice(0, from) + text + done.slice(to), old)
    const doc = docSchema.parse(spliceDoc(docFromText(old), some, origin))
    expect(plainText(doc)).toBe(plainText(docFromText(byHand)))
    expect(new Set(doc.content.map(({ attrs }) => attrs.id)).size).toBe(doc.content.length)
  }
  fc.assert(fc.property(text, text, fc.nat(255), holds), { seed: 5, numRuns: 600 })
})

test("only the changed words count as the model's, and ids, notes and tables stay", () => {
  const doc = docFromText('他抬起左手，推开门。\n作者的话\n屋里没有人。')
  doc.content[1].attrs.role = 'note'
  const changes = changesBetween(proseOf(doc).text, '雨还在下。\n他抬起右手，推开门。\n屋里没有人。')
  const spliced = spliceDoc(doc, changes, origin)
  expect(plainText(spliced)).toBe('雨还在下。\n他抬起右手，推开门。\n屋里没有人。')
  expect(spliced.content.slice(-2)).toEqual(doc.content.slice(1))
  const one = spliceDoc(doc, changesBetween(proseOf(doc).text, '他抬起右手，推开门。\n屋里没有人。'), origin)
  expect(originShares(one, 'zh')).toContainEqual({ origin: 'generated', candidateId: 'c', length: 1 })
  expect(one.content[0].attrs.id).toBe(doc.content[0].attrs.id)
})

test.each([
  ['zh', '他在塘上等了三天三夜，潮一直没有来。', '他在塘上等了五天五夜，潮一直没有来。', 2],
  ['zh', '顾禾提着灯，一座一座照过去。', '顾禾用左手提着灯，一座一座照过去。', 3],
  ['zh', '顾禾慢慢地提着灯走了。', '顾禾提着灯走了。', 0],
  ['zh', '雨后的院子里没有人', '远处的梆子敲了三更', 9],
  ['en', 'She raised her right hand and knocked twice.', 'She raised her left hand and knocked once.', 2],
  ['en', 'He walked on.', 'He walks on.', 1],
])('a replaced sentence counts as generated only where it differs (%s, %s)', (language, old, text, length) => {
  const shares = originShares(spliceDoc(docFromText(old), [{ from: 0, to: old.length, text }], origin), language)
  expect(shares.find((share) => share.origin === 'generated')?.length ?? 0).toBe(length)
})

test("the author's two edits in one clause leave the model's words between them the model's", () => {
  const doc = reviseDoc(docFromText('他抬起左手推开那扇旧门。', origin), '她抬起左手推开那扇旧窗。')
  expect(originShares(doc, 'zh')).toContainEqual({ origin: 'typed', candidateId: null, length: 2 })
})

test('whatever replaces a passage, the characters that are not marked new were all there before, in order', () => {
  const holds = (old, next) => {
    const doc = spliceDoc(docFromText(old), [{ from: 0, to: old.length, text: next }], origin)
    expect(plainText(doc)).toBe(next)
    const kept = doc.content.flatMap(({ content = [] }) =>
      content.flatMap(({ text, marks }) => (marks ? [] : [...text])),
    )
    const rest = [...old].values()
    expect(kept.every((character) => Array.from(old).some(() => rest.next().value === character))).toBe(true)
  }
  fc.assert(fc.property(text, text, holds), { seed: 6, numRuns: 300 })
})

test.each([
  ['a paragraph is added above', '新的一段。\n门开了。他走了。\n雨停了。他走了。灯灭了。', 20],
  ['its own paragraph grows', '门开了。他走了。\n后来，雨停了。他走了。灯灭了。', 16],
  ['its paragraph is split', '门开了。他走了。\n雨停了。\n他走了。灯灭了。', 14],
  ['its words change, and their twin stays', '门开了。他走了。\n雨停了。她来了。灯灭了。', null],
  ['its paragraph is deleted', '门开了。他走了。', null],
])('an anchor when %s', (_, edited, from) => {
  const doc = docFromText('门开了。他走了。\n雨停了。他走了。灯灭了。')
  const anchor = anchorAt(proseOf(doc), { from: 13, to: 17 })
  const prose = proseOf(reviseDoc(doc, edited))
  expect(locateAnchor(prose, anchor)?.from ?? null).toBe(from && prose.text.lastIndexOf('他走了。'))
})
