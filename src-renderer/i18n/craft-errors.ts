import type { Phrases } from './phrases'

export const craftErrors = {
  no_genre: [
    '先在作品设置里填写题材，才能添加题材规则。',
    "Give the work a genre in its settings before adding a genre's rule.",
  ],
  sample_too_short: ['“{{label}}”太短，看不出文风。', '“{{label}}” is too short to show a style.'],
  sample_foreign: ['“{{label}}”与本书的语言不同。', '“{{label}}” is not in the language of this work.'],
  no_style: ['还没有学过文风。', 'No style has been learnt yet.'],
} satisfies Phrases
