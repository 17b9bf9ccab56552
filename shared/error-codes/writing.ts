export type WritingErrorCode = 'would_renumber' | 'would_empty'
