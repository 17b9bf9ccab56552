export type LedgerErrorCode = 'only_for_evaluation' | 'nothing_to_plant'
