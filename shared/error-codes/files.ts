export type FileErrorCode =
  | 'file_empty'
  | 'file_not_text'
  | 'file_too_large'
  | 'file_damaged'
  | 'file_encrypted'
  | 'file_unsupported'
  | 'import_incomplete'
