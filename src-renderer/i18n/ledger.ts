import type { Phrases } from './phrases'

export const ledgerPhrases = {} satisfies Phrases
