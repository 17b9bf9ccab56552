import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { novelText } from '@tests/support/prose'
import { LoopFinder, loopStart } from './loops'

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('')
const opening = '潮水退到第三级石阶的时候，顾禾听见了铃声。\n'
const lines = ['She looked at the door. ', 'He said nothing at all. ', 'The rain went on and on. ']

test.each([
  ['a sentence', '她把灯笼压低，往东走。'.repeat(150)],
  ['an English sentence', 'The tide came in. '.repeat(150)],
  ['a word', 'No. '.repeat(150)],
  ['a character', '哈'.repeat(300)],
  ['a long paragraph', `${novelText(400)}。\n`.repeat(6)],
  ['three sentences in any order', times(300, (at) => lines[novelText(at + 1).charCodeAt(at) % 3])],
  ['white space', ' \n'.repeat(1500)],
])('%s said over and over is a loop, however it is chunked', (_, loop) => {
  const text = opening + loop
  const start = loopStart(text)
  expect(start).toBeGreaterThan(opening.length - 3)
  const chunked = (size) => {
    const finder = new LoopFinder()
    for (let at = 0; at < text.length; at += size) finder.read(text.slice(at, at + size))
    expect(finder.start).toBe(start)
  }
  fc.assert(fc.property(fc.integer({ min: 1, max: 90 }), chunked), { seed: 4, numRuns: 5 })
})

const chorus =
  'Fifteen men on the dead man’s chest,\nYo-ho-ho, and a bottle of rum!\nDrink and the devil had done for the rest.\n'
const sheet = times(40, (at) => `| ${novelText(4, at + 9)} | ${at} |\n|------------|------------|\n`)

test.each([
  ['a refrain after every verse', times(60, (at) => `${novelText(14, at + 2)}。\n${chorus}`)],
  ['a chorus sung four times running', `${novelText(120)}。\n`.repeat(4)],
  ['a cry', `“${'啊'.repeat(60)}！”${'杀！'.repeat(30)}${'Never! '.repeat(40)}`],
  ['a status sheet that is shown again and again', times(8, (at) => `${novelText(20, at + 99)}。\n${sheet}`)],
  ['a list', times(400, (at) => `【击杀哥布林，经验 +10，当前 ${at * 10}】\n`)],
  ['records', JSON.stringify([...novelText(300)].map((value) => ({ entity: '顾禾', field: 'location', value })))],
])('%s is no loop', (_, text) => {
  expect(loopStart(text)).toBeUndefined()
})

const books = process.env.FUBI_BOOKS ?? ''

test.skipIf(!existsSync(books))('no stretch of a real novel is a loop', { timeout: 120_000 }, () => {
  const names = readdirSync(books, { recursive: true }).filter((name) => /\.(txt|md)$/.test(name))
  expect(names.length).toBeGreaterThan(0)
  for (const name of names) {
    const text = new TextDecoder(/\.gb\w+\./.test(name) ? 'gb18030' : 'utf-8').decode(readFileSync(join(books, name)))
    for (let at = 0; at < text.length; at += 50_000)
      expect(loopStart(text.slice(at, at + 60_000)), `${name} at ${at}`).toBeUndefined()
  }
})
