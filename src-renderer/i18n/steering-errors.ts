import type { Phrases } from './phrases'

export const steeringErrors = {
  repeated: [
    '模型没有往下写，只是把已有的内容又写了一遍。原稿没有动，可以再试一次。',
    'The model wrote again what was already there. Your text is untouched; try once more.',
  ],
  passage_changed: ['这段文字已经改过，建议不再适用。', 'This passage has changed, so the suggestion no longer fits.'],
  no_passage: [
    '这里没有可改的正文。请把光标放进一段，或选中一些字。',
    'There is no prose here. Put the caret in a paragraph, or select some words.',
  ],
  long_enough: ['这一稿已经够目标字数了。', 'This draft has already reached its length.'],
  no_beats: ['没有下一拍可写了。请先补上细纲。', 'There is no further beat to write. Add to the beats first.'],
  no_rewrites: [
    '你改过的模型稿还不够多，看不出习惯。',
    'You have not yet rewritten enough drafted text to show a habit.',
  ],
} satisfies Phrases
