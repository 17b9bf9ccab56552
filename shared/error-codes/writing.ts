export type WritingErrorCode = 'would_renumber'
