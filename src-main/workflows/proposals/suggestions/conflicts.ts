import { readValue } from '@shared/bible/schema'
import type { Conflict } from '@shared/contract/suggestions'
import { wordsOnly } from '@shared/prose/quotes'
import type { Session } from '../../../store/store'
import { rosterAsOf } from '../../../story/kinds/entities/roster'
import { everything, viewOf } from '../../../story/kinds/facts/view'
import type { FiledSuggestion } from './suggestions'

/** What was found when it was made, and how it stands against the bible now. */
export async function conflictsOf(session: Session, row: FiledSuggestion): Promise<Conflict[]> {
  const { workId, suggested: item, source, doubts } = row
  if (item.kind !== 'entity') return doubts
  const known = await rosterAsOf(session, { workId })
  const bearer = known.called(item.name)
  if (!bearer) return doubts

  const view = await viewOf(session, workId, known)
  const [card] = await view.cards([bearer], everything)
  const differing = item.facts.flatMap((fact): Conflict | [] => {
    const field = view.catalog.field(bearer.type, fact.field)
    const [held] = card?.fields.find((each) => each.field === field?.key)?.values ?? []
    if (!field || !held || field.kind === 'list' || !fact.value) return []
    const given = wordsOnly(readValue(field, fact.value) ?? fact.value)
    const same = [held.value, held.text].some((each) => wordsOnly(each) === given)
    return same ? [] : { kind: 'differs', about: field.label, evidence: held.text }
  })
  // Notes often speak of those whom the bible has. A generator was asked for somebody new.
  const taken: Conflict[] = source === 'notes' ? [] : [{ kind: 'exists', about: bearer.name, evidence: null }]
  return [...taken, ...differing, ...doubts]
}
