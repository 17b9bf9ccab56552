export type ParsingErrorCode = never
