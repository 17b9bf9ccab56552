import { asSent, type Phrases } from './phrases'

export const fileErrors = {
  file_empty: ['这里面没有文字。', asSent],
  file_not_text: ['这不是纯文本文件。请另存为 TXT 后再导入。', asSent],
  file_too_large: ['文件超出了上限（100 MB，解压后 300 MB，500 万行，20,000 章）。', asSent],
  file_damaged: ['文件已损坏或没有下载完整。请重新保存一份再导入。', asSent],
  file_encrypted: ['文件有密码或版权保护。请导入未加密的副本。', asSent],
  file_unsupported: ['不能导入 {{format}} 文件。请另存为 DOCX 或 TXT。', asSent],
  import_incomplete: ['核对时发现会丢字，所以没有导入。请另存为 TXT 再试。', asSent],
} satisfies Phrases
