import type { Phrases } from './phrases'

export const parsingPhrases = {} satisfies Phrases
