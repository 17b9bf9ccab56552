import { expect, test } from 'vitest'
import { findLeftovers } from './local-checks'

test.each([
  ['好的，以下是第四章的正文：\n灯灭了。', '好的，以下是第四章的正文：', ''],
  ["Sure! Here's the chapter you asked for:\nIt rained.", "Sure! Here's the chapter you asked for:", ''],
  ['灯灭了。\n如需调整节奏，我可以再修改。', '如需调整节奏，我可以再修改。', ''],
  ['灯灭了。\n（本章字数：3012）', '（本章字数：3012）', ''],
  ['## 第四章\n灯灭了。', '## 第四章', ''],
  ['他**真的**走了。', '**真的**', '真的'],
])('%j has a leftover', (text, quote, fix) =>
  expect(findLeftovers(text)).toMatchObject([{ quote, fix, blocking: true }]),
)

test.each([
  '“好的，以下是我的条件：”他说。',
  '好的，他想，就这么办。\n***\n希望这场雨快些停。',
  'Here is the house where she was born.\n“Let me know if you need me,” he said.',
  '他骂了一句***，走了。#1 的牌子还挂着。',
])('%j is all story', (text) => expect(findLeftovers(text)).toEqual([]))
