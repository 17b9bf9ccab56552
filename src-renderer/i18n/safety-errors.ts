import type { Phrases } from './phrases'

export const safetyErrors = {} satisfies Phrases
