import type { Phrases } from './phrases'

export const writingErrors = {
  would_renumber: [
    '这会改变已发布章节的章号（从第 {{number}} 章起）。请先到“连载”里解锁。',
    'This would renumber published chapters, from chapter {{number}} on. Unlock them first, under Serial.',
  ],
} satisfies Phrases
