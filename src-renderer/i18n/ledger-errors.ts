import { asSent, type Phrases } from './phrases'

export const ledgerErrors = {
  only_for_evaluation: ['这一稿是评测用的，不能放进正文。', asSent],
  nothing_to_plant: ['设定里还没有足够的事实可以用来埋错。先让模型通读几章，或手记几条。', asSent],
} satisfies Phrases
