import fc from 'fast-check'
import { expect, test } from 'vitest'
import { differenceOf } from './difference'
import { docFromText, fullText, originShares, plainText } from './document'
import { Finder } from './finder'
import { reviseDoc } from './revise'
import { keepingNotes, replacedIn } from './rewrite'
import { countLength } from './text'
import { tidied, tidyings } from './tidy'

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 11, numRuns: 400 })
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((each) => each.join(''))
const prose = textOf('他', '海塘', '𠮷', 'Salt', 'it', 's', '12', ...' 　,.!?:;"\'“”()-—…。，')

test.each([
  ['zh', '　　他说:"走吧..."她没动 ,只问 :“去哪?”', '他说：“走吧……”她没动，只问：“去哪？”'],
  ['zh', '等等。。。那是--灯(旧的)!!', '等等……那是——灯（旧的）！！'],
  ['zh', '血量3.5万,时间12:30,见www.example.com或Lv.9.', '血量3.5万，时间12:30，见www.example.com或Lv.9.'],
  ['zh', "“他说'不'.\" 力量 敏捷", '“他说‘不’。”力量 敏捷'],
  ['zh', 'Hello, "world".', 'Hello, "world".'],
  ['zh', '"......"', '“……”'],
  ['zh', '他说:"走。她答:"好"。又说"慢着"。', '他说：“走。她答：“好”。又说“慢着”。'],
  ['zh', '她问"去哪，他没答。她又说"算了"', '她问“去哪，他没答。她又说“算了”'],
  ['zh', '所谓"大道"就是"不说"的话', '所谓“大道”就是“不说”的话'],
  ['en', `  "'Tis late ,"  she said -- "isn't it...?"`, '“’Tis late,” she said — “isn’t it…?”'],
  ['en', `'He said "no--"' in the '90s, the dogs' year.`, '‘He said “no—”’ in the ’90s, the dogs’ year.'],
])('tidying (%s) %s', (language, text, wanted) => expect(tidied(text, language)).toBe(wanted))

test.each(['zh', 'en'])('tidying (%s) changes no letter, and nothing the second time', (language) => {
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '')
  holds(prose, (text) => {
    const once = tidied(text, language)
    expect(letters(once)).toBe(letters(text))
    expect(tidied(once, language)).toBe(once)
    expect(replacedIn(text, tidyings(text, language))).toBe(once)
  })
})

test('a query finds itself and never acts as a pattern', () => {
  const pieces = textOf('之', '𠮷', 'a', 'A', 'É', 'é', ...'.*+?()[]{}|\\^$-')
  holds(pieces, fc.constantFrom('之', '之之', '𠮷', 'a', 'é', '.', 'a*', '\\', '[a]', '$a', 'a|'), (text, query) => {
    expect(new Finder({ text: query }).count(text)).toBe(text.toLowerCase().split(query).length - 1)
    const finder = new Finder({ text: query, matchCase: true })
    expect(replacedIn(text, finder.replacements(text, '$&'))).toBe(text.split(query).join('$&'))
  })
})

test('whole words end at any Chinese character, and a straight quote finds the curly ones', () => {
  expect(new Finder({ text: 'ann', wholeWords: true }).find('Ann, Anna, éann, 叫Ann来')).toEqual([0, 18])
  expect(new Finder({ text: "don't" }).count("Don’t. I don't.")).toBe(2)
  const long = `${'extraordinary '.repeat(4)}bell${' extraordinary'.repeat(6)}`
  expect(new Finder({ text: 'bell' }).excerpt(long, long.indexOf('bell'))).toMatchObject({
    before: '…extraordinary extraordinary ',
    after: `${' extraordinary'.repeat(4)}…`,
  })
  expect(new Finder({ text: '铃' }).excerpt('上一段\n铜铃响了\n下一段', 5)).toEqual({
    before: '铜',
    match: '铃',
    after: '响了',
  })
})

test('a difference holds both texts whole, and is by words in Chinese', () => {
  const lines = fc.array(prose.filter(Boolean), { maxLength: 4 })
  holds(lines, lines, (old, edited) => {
    const difference = differenceOf(old.join('\n'), edited.join('\n'))
    const without = (side) => difference.flatMap(({ change, text }) => (change === side ? [] : text)).join('')
    expect([without('added'), without('removed')]).toEqual(
      [old, edited].map((each) => each.map((line) => `${line}\n`).join('')),
    )
  })
  expect(differenceOf('他今天去了码头。', '他明天去了码头。').filter(({ change }) => change)).toEqual([
    { change: 'removed', text: '今天' },
    { change: 'added', text: '明天' },
  ])
})

test.each(['zh', 'en'])('the shares of a text (%s) add up to its length, wherever its spans are cut', (language) => {
  holds(fc.array(prose.filter(Boolean), { minLength: 1 }), (texts) => {
    const marks = (at) => (at % 2 ? [{ type: 'origin', attrs: { kind: 'pasted', candidateId: null } }] : [])
    const content = texts.map((text, at) => ({ type: 'text', text, marks: marks(at) }))
    const doc = { type: 'doc', content: [{ type: 'paragraph', attrs: { id: 'a' }, content }] }
    const total = originShares(doc, language).reduce((sum, { length }) => sum + length, 0)
    expect(total).toBe(countLength(plainText(doc), language))
  })
})

test('a reworded paragraph keeps the origin of the words that stay, and notes keep their places', () => {
  const old = docFromText('头注\n潮水退了，石阶露出来。\n中注\n灯灭了。\n尾注', { kind: 'generated', candidateId: 'c' })
  for (const at of [0, 2, 4]) old.content[at].attrs.role = 'note'
  const revised = keepingNotes(old, reviseDoc(old, '潮水涨了，石阶露出来。\n灯灭了。\n天亮了。'))
  expect(fullText(revised)).toBe('\t头注\n潮水涨了，石阶露出来。\n\t中注\n灯灭了。\n天亮了。\n\t尾注')
  const typed = originShares(revised, 'zh').find(({ origin }) => origin === 'typed')
  expect(typed.length).toBeLessThanOrEqual('涨了天亮了。'.length)
})

test('a space also finds one that does not break', () => {
  expect(new Finder({ text: '12 kg', matchCase: true }).count('12 kg, 12\u00A0kg, 12\u202Fkg, 12kg')).toBe(3)
})
