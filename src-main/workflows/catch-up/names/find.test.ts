import { expect, test } from 'vitest'
import { findNames } from './find'

const namesIn = (language, text, known = []) =>
  findNames({ language, known, chapters: [text] }).map(({ name, aliases, type }) => [name, ...aliases, type].join(' '))

const scene = (name, verb, thing) =>
  `${name}${verb}道：“这${thing}不对。”众人都看着${name}，忽然没了声音。有人对${name}摆手，忽然又走开。${name}${thing}也不要了。`

test('Chinese names are told from common words and from the words that follow them', () => {
  const turns = [
    ['笑', '船'],
    ['说', '灯'],
    ['问', '信'],
    ['叹', '刀'],
  ]
  const text = [
    ...['林晚照', '晚照', '欧阳澈', '阿苔'].flatMap((name) => turns.map((turn) => scene(name, ...turn))),
    ...['在', '回', '去', '到', '在', '往'].map(
      (word, at) => `${'他你我谁人客'[at]}${word}落雁城${'住等看问找赶'[at]}。`,
    ),
  ].join('\n')
  expect(namesIn('zh', text).sort()).toEqual([
    '林晚照 晚照 character',
    '欧阳澈 character',
    '落雁城 place',
    '阿苔 character',
  ])
  expect(namesIn('zh', text, ['晚照', '阿苔'])).toHaveLength(2)
})

test('a given name that is also a word joins its rarer whole name, and a form of address does not', () => {
  const scenes = (name, times) =>
    Array.from({ length: times }, (_, at) => scene(name, '笑说问叹'[at % 4], '船灯信刀'[at % 4]))
  const text = [...scenes('江明月', 4), ...scenes('明月', 24), ...scenes('周先生', 4), ...scenes('先生', 24)].join('\n')
  expect(namesIn('zh', text).sort()).toEqual(['先生 character', '周先生 character', '江明月 明月 character'])
})

test('English names are told from words that only open a sentence', () => {
  const text =
    `Then Ada Quill laughed, and then the bell rang. "Well," said Ada, "it is well that Mr. Thorne came on Monday."
    Suddenly it rained in Saltmarsh, as suddenly as Thorne's temper rose. Then all was still, and then it was not.`.repeat(
      5,
    )
  expect(namesIn('en', text).sort()).toEqual([
    'Ada Quill Ada character',
    'Mr. Thorne Thorne character',
    'Saltmarsh place',
  ])
})
