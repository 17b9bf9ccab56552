import { expect, test } from 'vitest'
import { findMarkup, findRemarks } from './leftovers'

const findLeftovers = (text) => [...findRemarks(text), ...findMarkup(text)]

test.each([
  ['好的，以下是第四章的正文：\n灯灭了。', '好的，以下是第四章的正文：', ''],
  ["Sure! Here's the chapter you asked for:\nIt rained.", "Sure! Here's the chapter you asked for:", ''],
  ['灯灭了。\n如需调整节奏，我可以再修改。', '如需调整节奏，我可以再修改。', ''],
  ['灯灭了。\n（本章字数：3012）', '（本章字数：3012）', ''],
  ['一\n二\n三\n[Insert the duel here]\n五\n六\n七', '[Insert the duel here]', ''],
  ['## 第四章\n灯灭了。', '## 第四章', ''],
  ['## 夜宴\n灯灭了。', '## 夜宴', '夜宴'],
  ['他**真的**走了。', '**真的**', '真的'],
  ['</think>灯灭了。', '</think>', ''],
])('%j has a leftover', (text, quote, fix) => expect(findLeftovers(text)).toMatchObject([{ quote, fix }]))

test.each([
  '“好的，以下是我的条件：”他说。',
  '好的，他想，就这么办。\n***\n希望这场雨快些停。',
  'Here is the house where she was born.\n“Let me know if you need me,” he said.',
  '他骂了一句***，走了。#1 的牌子还挂着。',
  '这是他第三回走进这间屋子，墙上写着：',
  '如果你在路上遇见他，最好调整一下呼吸。',
  'Here is the last chapter of my life, and I mean to live it.',
  'I hope you will continue to think well of me.',
  '“作为一个人工智能，我无法说谎。”',
])('%j is all story', (text) => expect(findLeftovers(text)).toEqual([]))
