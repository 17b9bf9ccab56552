import type { Phrases } from './phrases'

export const writingErrors = {
  would_empty: [
    '设定或大纲里的“{{text}}”会被替换成空白。请取消勾选它；这次什么也没有改。',
    '"{{text}}", in the bible or outline, would be left empty. Untick it; nothing has been changed.',
  ],
  would_renumber: [
    '这会改变已发布章节的章号（从第 {{number}} 章起）。请先到“连载”里解锁。',
    'This would renumber published chapters, from chapter {{number}} on. Unlock them first, under Serial.',
  ],
} satisfies Phrases
