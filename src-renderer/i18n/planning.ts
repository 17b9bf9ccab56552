import type { Phrases } from './phrases'

export const planningPhrases = {} satisfies Phrases
