import type { Phrases } from './phrases'

export const parsingErrors = {} satisfies Phrases
