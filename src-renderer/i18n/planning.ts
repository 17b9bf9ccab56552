import { outlinePhrases } from './outline'
import type { Phrases } from './phrases'
import { skillPhrases } from './skills'
import { suggestionPhrases } from './suggestions'

export const planningPhrases = { ...suggestionPhrases, ...outlinePhrases, ...skillPhrases } satisfies Phrases
