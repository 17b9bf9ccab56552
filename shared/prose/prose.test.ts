import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { appendDoc, blocksOf, docFromText, docSchema, originShares, plainText, tidyText } from './document'
import { chapterHeading } from './headings'
import { NameMatcher } from './names'
import { findQuote, locateEvidence, sameQuote } from './quotes'
import { clip, clipStart, countLength, detectLanguage, estimateTokens } from './text'

fc.configureGlobal({ seed: 7, numRuns: 300 })
const from = (letters, bounds = {}) => fc.string({ unit: fc.constantFrom(...letters), ...bounds })

describe('counting', () => {
  test.each([
    ['　他说：“走。”\n𠮷 a', 'zh', 9],
    ["It's a well-kept, 3,000-page book—really.", 'en', 6],
    ['* * *', 'en', 0],
  ])('%j in %s is %i long', (text, language, length) => expect(countLength(text, language)).toBe(length))

  test('tokens and language', () => {
    expect(estimateTokens('潮水 went out')).toBe(5)
    expect([detectLanguage('他打开 iPhone 看了一眼'), detectLanguage('She wrote 伏笔 on the wall.')]).toEqual([
      'zh',
      'en',
    ])
  })

  test('a clipped text is never ill-formed', () => {
    fc.assert(
      fc.property(from('a𠮷字'), fc.integer({ min: 1, max: 9 }), (text, length) => {
        expect((clip(text, length) + clipStart(text, length)).isWellFormed()).toBe(true)
      }),
    )
  })
})

describe('documents', () => {
  test('any text makes a valid document, and its plain text reads back the same', () => {
    fc.assert(
      fc.property(from('字a *-\n\r　', { maxLength: 40 }), (text) => {
        const doc = docSchema.parse(docFromText(text))
        expect(tidyText(plainText(doc))).toBe(plainText(doc))
        expect(plainText(doc).replace(/[^字a]/g, '')).toBe(text.replace(/[^字a]/g, ''))
      }),
    )
  })

  test('attribution follows the marks', () => {
    const doc = appendDoc(
      docFromText('手写的。'),
      docFromText('模型写的。\n***', { kind: 'generated', candidateId: 'c' }),
    )
    expect(originShares(doc, 'zh')).toEqual([
      { origin: 'typed', candidateId: null, length: 4 },
      { origin: 'generated', candidateId: 'c', length: 5 },
    ])
  })

  test('headings', () => {
    const zh = { language: 'zh', chapterUnit: '回' }
    expect(chapterHeading(zh, { number: 110, title: '退兵' })).toBe('第一百一十回　退兵')
    expect(chapterHeading(zh, { number: 12, title: '' })).toBe('第十二回')
    expect(chapterHeading({ language: 'en' }, { number: null, title: 'Prologue' })).toBe('Prologue')
  })
})

describe('quotes', () => {
  const blocks = blocksOf(
    docFromText('他抬起左手，摸了摸印角。\n“Don’t,” she said. 灯灭了。\n灯灭了。风还在吹着窗纸。'),
  )

  test.each([
    ['他抬起左手, 摸了摸印角.', '他抬起左手，摸了摸印角。', true],
    ['"don\'t," She said', '“Don’t,” she said', true],
    ['他抬起左手……风还在吹着窗纸', '风还在吹着窗纸', false],
    ['摸了摸印角。\n“Don’t,”', '摸了摸印角。', false],
  ])('%j is found', (quote, text, replaceable) =>
    expect(locateEvidence(blocks, quote)).toMatchObject({ text, replaceable }),
  )

  test.each(['他抬起右手', '灯灭', '。', '', '他抬起左手……拔出了刀子', '(.*)+[a-z]{4}'])(
    '%j is no evidence',
    (quote) => {
      expect(locateEvidence(blocks, quote)).toBeNull()
    },
  )

  test('a part of a block is always found, and each passage is what its range holds', () => {
    fc.assert(
      fc.property(
        from('天地Aa，。 “', { minLength: 1, maxLength: 30 }),
        fc.nat(29),
        fc.nat(29),
        from('天地a.'),
        (text, a, b, other) => {
          const quote = text.slice(Math.min(a, b), Math.max(a, b))
          expect(findQuote([{ id: 'b', text }], quote).length > 0).toBe(quote.trim() !== '')
          for (const found of findQuote([{ id: 'b', text }], other)) {
            expect(text.slice(found.from, found.to)).toBe(found.text)
            expect(sameQuote(found.text, other)).toBe(true)
          }
        },
      ),
    )
  })
})

describe('names', () => {
  const namesIn = (matcher, text, known) => matcher.find(text, known).map(({ name }) => name)

  test('the longest name wins, and an alphabet needs whole words', () => {
    const matcher = new NameMatcher(['玄德', '刘玄德', 'Ann', 'Ann Lee'])
    expect(namesIn(matcher, '刘玄德见玄德。Anne met Ann Lee, JoAnn and Ann’s cat')).toEqual([
      '刘玄德',
      '玄德',
      'Ann Lee',
      'Ann',
    ])
  })

  test('the stretches give the same names as the text, whichever names are known', () => {
    const names = fc.uniqueArray(from('甲乙丙ab', { minLength: 1, maxLength: 3 }), { maxLength: 7 })
    fc.assert(
      fc.property(names, fc.nat(7), from('甲乙丙ab 。', { maxLength: 40, size: 'max' }), (every, count, text) => {
        const known = every.slice(0, count)
        const matcher = new NameMatcher(every)
        const indexed = [...matcher.stretches(text)].flatMap(([stretch, times]) =>
          Array(times)
            .fill(namesIn(matcher, stretch, (name) => known.includes(name)))
            .flat(),
        )
        expect(indexed.sort()).toEqual(namesIn(new NameMatcher(known), text).sort())
      }),
    )
  })
})
