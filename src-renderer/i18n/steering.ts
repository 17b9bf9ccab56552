import { contextPhrases } from './context'
import type { Phrases } from './phrases'

export const steeringPhrases = { ...contextPhrases } satisfies Phrases
