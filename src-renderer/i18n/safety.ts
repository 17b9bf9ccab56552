import type { Phrases } from './phrases'

export const safetyPhrases = {} satisfies Phrases
