import type { Phrases } from './phrases'

export const craftPhrases = {} satisfies Phrases
