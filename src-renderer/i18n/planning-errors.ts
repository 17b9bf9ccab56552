import type { Phrases } from './phrases'

export const planningErrors = {} satisfies Phrases
