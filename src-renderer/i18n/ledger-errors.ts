import type { Phrases } from './phrases'

export const ledgerErrors = {} satisfies Phrases
