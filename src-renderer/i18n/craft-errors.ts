import type { Phrases } from './phrases'

export const craftErrors = {} satisfies Phrases
