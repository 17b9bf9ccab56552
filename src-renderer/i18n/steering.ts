import type { Phrases } from './phrases'

export const steeringPhrases = {} satisfies Phrases
