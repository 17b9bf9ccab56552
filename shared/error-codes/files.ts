export type FileErrorCode = 'file_empty' | 'file_not_text' | 'file_too_large'
