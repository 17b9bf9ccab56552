import type { Phrases } from './phrases'
import { suggestionPhrases } from './suggestions'

export const planningPhrases = { ...suggestionPhrases } satisfies Phrases
