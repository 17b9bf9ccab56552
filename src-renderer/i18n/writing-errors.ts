import type { Phrases } from './phrases'

export const writingErrors = {} satisfies Phrases
