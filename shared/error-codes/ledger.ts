export type LedgerErrorCode = never
