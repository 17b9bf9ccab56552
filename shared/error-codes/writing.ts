export type WritingErrorCode = never
