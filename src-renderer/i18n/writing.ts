import type { Phrases } from './phrases'

export const writingPhrases = {} satisfies Phrases
