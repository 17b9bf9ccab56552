export type SafetyErrorCode =
  | 'disk_full'
  | 'folder_read_only'
  | 'folder_missing'
  | 'connection_lost'
  | 'server_unfit'
  | 'archive_damaged'
  | 'archive_too_new'
  | 'backup_failed'
