import type { Conflict } from '@shared/contract/suggestions'
import type { Language } from '@shared/prose/text'
import { toFailure } from '@shared/errors'
import { locateEvidence, wordsOnly } from '@shared/prose/quotes'
import type { Material } from '../../agents/agent'
import { vetter } from '../../agents/declared/planning'
import type { NewSuggestion } from '../proposals/suggestions/suggestions'
import type { Consultation } from './consultation'
import { planWording } from './wording'

export interface NewEntry extends NewSuggestion {
  item: { kind: 'entity'; name: string; type: string; facts: { field: string; value: string }[] }
}

const hidden = ['secret', 'arcEnd']

export function entriesMaterial(title: string, entries: readonly NewEntry[]): Material {
  const cards = entries.map(({ item: { name, facts } }) => {
    const lines = facts.flatMap(({ field, value }) => (value && !hidden.includes(field) ? `- ${field}: ${value}` : []))
    return [name, ...lines].join('\n')
  })
  return { scope: 'entities', title, text: cards.join('\n\n') }
}

/**
 * Holds new entries against the bible. A contradiction counts only if its evidence is in what was sent. If the check
 * fails or is stopped, what was paid for is kept, and each entry says that it is unchecked.
 */
export async function vetted(
  consultation: Pick<Consultation<object>, 'ask' | 'pieces'>,
  language: Language,
  entries: readonly NewEntry[],
): Promise<NewEntry[]> {
  if (entries.length === 0) return []
  const blocks = consultation.pieces.map(({ label, text }) => ({ id: label, text }))
  const doubtsOf = await consultation.ask(vetter, {}, [entriesMaterial(planWording[language].fresh, entries)]).then(
    ({ conflicts }) =>
      (name: string) =>
        conflicts.flatMap((conflict): Conflict | [] => {
          const passage = wordsOnly(conflict.name) === wordsOnly(name) && locateEvidence(blocks, conflict.evidence)
          return passage ? { kind: 'contradiction', about: conflict.problem, evidence: passage.text } : []
        }),
    (error: unknown) => (): Conflict[] => {
      const failure = toFailure(error)
      return [{ kind: 'unchecked', about: failure.message, evidence: null, failure }]
    },
  )
  return entries.map((entry) => ({ ...entry, doubts: [...(entry.doubts ?? []), ...doubtsOf(entry.item.name)] }))
}
