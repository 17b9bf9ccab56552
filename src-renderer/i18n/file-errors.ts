import { asSent, type Phrases } from './phrases'

export const fileErrors = {
  file_empty: ['这个文件是空的。', asSent],
  file_not_text: ['这不是纯文本文件。请另存为 TXT 后再导入。', asSent],
  file_too_large: ['文件超出了上限（100 MB，20,000 章）。', asSent],
} satisfies Phrases
