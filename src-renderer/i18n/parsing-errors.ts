import { asSent, type Phrases } from './phrases'

export const parsingErrors = {
  nothing_to_read: ['这个范围里已完成的章节都读过了。', asSent],
  job_unfinished: ['上一次的还没做完。请先继续它，或者放弃它。', asSent],
  note_too_long: [
    '一条笔记最多 20 万字。请把它分成几个文件。',
    'A note holds at most 200,000 characters. Split it into several.',
  ],
  bad_table: ['表格第 {{line}} 行读不懂，没有导入任何内容。', asSent],
  workbook: ['这是 Excel 或 WPS 的工作簿。请另存为 CSV 再导入。', asSent],
} satisfies Phrases
