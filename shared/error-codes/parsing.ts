export type ParsingErrorCode = 'nothing_to_read' | 'job_unfinished' | 'note_too_long' | 'bad_table' | 'workbook'
