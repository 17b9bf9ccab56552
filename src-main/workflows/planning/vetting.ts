import type { z } from 'zod'
import { suggested, type Conflict, type SuggestedOf } from '@shared/contract/suggestions'
import { toFailure } from '@shared/errors'
import { locateEvidence, wordsOnly } from '@shared/prose/quotes'
import type { Material } from '../../agents/agent'
import type { vetter } from '../../agents/declared/planning'
import type { Session } from '../../store/store'
import { catalogOf, namedBy } from '../../story/memory/schemas'
import type { Piece } from '../context/source'
import type { NewSuggestion } from '../proposals/batches'
import { castProfiles, lookalikeOf, profileOf } from './likeness'

type Entry = SuggestedOf<'entity'>

/** What the vetter answered, and the briefing that it was given. */
export interface Vetting {
  answer: z.infer<typeof vetter.output>
  pieces: readonly Piece[]
}

const hidden = ['secret', 'arcEnd']

export function entriesMaterial(title: string, entries: readonly Pick<Entry, 'name' | 'facts'>[]): Material {
  const cards = entries.map(({ name, facts }) => {
    const lines = facts.flatMap(({ field, value }) => (value && !hidden.includes(field) ? `- ${field}: ${value}` : []))
    return [name, ...lines].join('\n')
  })
  return { scope: 'entities', title, text: cards.join('\n\n') }
}

/** For each character among the entries, whom in the bible or before them in the list a reader could take them for. */
async function lookalikes(session: Session, workId: string, entries: readonly Entry[]): Promise<Conflict[][]> {
  const [catalog, others] = [await catalogOf(session, workId), await castProfiles(session, workId)]
  return entries.map(({ name, type, facts }) => {
    if (!catalog.isA(namedBy(catalog.types, type)?.key ?? type, 'character')) return []
    const profile = profileOf(name, (key) =>
      facts.flatMap(({ field, value }) => (catalog.field('character', field)?.key === key ? value : [])),
    )
    const alike = lookalikeOf(profile, others)
    if (!alike) others.push(profile)
    return alike ? [{ kind: 'alike', about: alike.name, evidence: null }] : []
  })
}

/** A contradiction counts only if its evidence is in what was sent. */
function contradictions({ answer, pieces }: Vetting, entries: readonly Entry[]): Conflict[][] {
  const blocks = pieces.map(({ label, text }) => ({ id: label, text }))
  return entries.map(({ name }) =>
    answer.conflicts.flatMap((conflict): Conflict | [] => {
      const passage = wordsOnly(conflict.name) === wordsOnly(name) && locateEvidence(blocks, conflict.evidence)
      return passage ? { kind: 'contradiction', about: conflict.problem, evidence: passage.text } : []
    }),
  )
}

/**
 * Gives each entry among the suggestions its conflicts: a likeness, which code finds, and contradictions of the bible,
 * for which `ask` is called once. If that fails or is stopped, what was paid for is kept, and each says it is unchecked.
 */
export async function withConflicts(
  session: Session,
  workId: string,
  suggestions: readonly NewSuggestion[],
  ask: (entries: readonly Entry[]) => Promise<Vetting>,
): Promise<NewSuggestion[]> {
  const items = suggestions.map(({ item }) => suggested.safeParse(item).data)
  const entries = items.filter((item) => item?.kind === 'entity')
  if (entries.length === 0) return [...suggestions]
  const alike = await lookalikes(session, workId, entries)
  const contradicted = await ask(entries).then(
    (vetting) => contradictions(vetting, entries),
    (error: unknown) => {
      const failure = toFailure(error)
      return entries.map((): Conflict[] => [{ kind: 'unchecked', about: failure.message, evidence: null, failure }])
    },
  )
  const conflicts = new Map<unknown, Conflict[]>(
    entries.map((entry, at) => [entry, [...(alike[at] ?? []), ...(contradicted[at] ?? [])]]),
  )
  return suggestions.map((suggestion, at) => ({ ...suggestion, conflicts: conflicts.get(items[at]) }))
}
