import type { Phrases } from './phrases'

export const steeringErrors = {} satisfies Phrases
