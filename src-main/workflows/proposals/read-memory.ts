import { readValue, type FieldDef } from '@shared/bible/schema'
import { numbersIn } from '@shared/prose/numerals'
import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { Extraction } from '../../agents/memory-shapes'
import { everything, type BibleView } from '../../story/kinds/facts/view'
import { relationsAt } from '../../story/kinds/relations/relations'
import { namedBy } from '../../story/memory/schemas'
import { backgroundOf, partiesIn, proposalAbout, type Background, type Parties, type Party } from './background'
import { factConflict, isDeath } from './conflicts'
import type { NewProposal } from './proposals'
import { allOf, keepQuoted, proposalOf, Refused, type CheckedText, type Proposed } from './quoted'
import { countersIn } from './read-counters'
import { aliasesIn, everydayNamesIn, retypesIn, withAliases } from './read-names'
import { secretsIn } from './read-secrets'
import { timeIn } from './read-time'

/** What a field would store of a model's words, if it can hold them. A reference to a `newcomer` is by name. */
function valueFor(
  view: BibleView,
  field: FieldDef,
  given: string,
  partyCalled: Parties,
): { value?: string; newcomer?: Party } {
  if (field.kind !== 'reference') {
    const figure = field.kind === 'number' || field.kind === 'counter' ? numbersIn(given)[0]?.toString() : undefined
    return { value: readValue(field, given) ?? readValue(field, figure ?? '') }
  }
  const named = view.known.meantBy(given)
  if (named) return view.catalog.admits(field, named.type) ? { value: named.id } : {}
  const newcomer = partyCalled(given)
  return newcomer && view.catalog.admits(field, newcomer.type) ? { value: newcomer.name, newcomer } : {}
}

/** With no `party`, the fact is about the work itself, whose fields are `state`. */
function factProposal(
  background: Background,
  fact: Extraction['facts'][number],
  party: Party | null,
  state: Party['fields'],
  partyCalled: Parties,
) {
  const { view } = background.memory
  const [word, given] = [clip(fact.field.trim(), 60), fact.value.trim()]
  const about = { kind: 'fact', entity: party?.name ?? null, entityType: party?.type ?? 'work' } as const
  const field = view.catalog.field(about.entityType, word) ?? namedBy(view.catalog.fieldsOf(about.entityType), word)
  if (!field) {
    const change = { ...about, field: word, label: word, op: 'set', value: given, text: given, before: null } as const
    return new Refused({ reason: 'unknown_field', about: word, ...(word && given && !fact.ended && { change }) })
  }
  if (!field.sent || !field.editable || field.plan) return new Refused({ reason: 'closed_field', about: field.label })
  const { value, newcomer } = valueFor(view, field, given, partyCalled)
  if (value === undefined) return new Refused({ reason: 'bad_value', about: `${field.label}: ${given}` })

  const held = state.find((each) => each.field === field.key)?.values
  const same = held?.find((each) => wordsOnly(each.value) === wordsOnly(value))
  if (fact.ended ? !same : same) return undefined
  const op = fact.ended ? 'unset' : field.kind === 'list' ? 'add' : 'set'
  // A second reading words the same sentence differently.
  const readBefore = held?.some(
    ({ position, quote }) => position === view.known.position && quote && sameQuote(quote, fact.quote),
  )
  if (op === 'add' && readBefore) return undefined

  const { before, contradicts } = factConflict(field, op, state, view.known.position, `${value} ${fact.quote}`)
  const risk = contradicts || isDeath(field.key, value) ? 'high' : 'low'
  const parties = [party, newcomer].flatMap((each) => each ?? [])
  return proposalAbout(background, parties, fact.quote, risk, {
    ...{ ...about, field: field.key, op, value: same?.value ?? value, newcomerType: newcomer?.type },
    ...{ label: field.label, text: view.textOf(field, value) ?? value, before },
  })
}

const entitiesIn = (background: Background, { entities }: Extraction, partyCalled: Parties) =>
  keepQuoted(entities, ({ quote, description, name: given }) => {
    const party = partyCalled(given)
    if (!party || party.isStranger) return new Refused({ reason: 'unknown_name', about: given })
    const { name, type, risk, isNew, fields } = party
    if (isNew) {
      const typeLabel = background.memory.view.catalog.label(type)
      return proposalOf(background, quote, risk, { kind: 'entity', name, type, typeLabel, description })
    }
    if (!description.trim() || fields.some(({ field }) => field === 'description')) return undefined
    return factProposal(
      background,
      { entity: name, field: 'description', value: description, quote, ended: false },
      party,
      fields,
      partyCalled,
    )
  })

async function factsIn(background: Background, { facts }: Extraction, partyCalled: Parties) {
  const ofWork = await background.memory.view.narrative('work', everything)
  return keepQuoted(facts, (fact) => {
    const party = partyCalled(fact.entity) ?? null
    return factProposal(background, fact, party, party?.fields ?? ofWork, partyCalled)
  })
}

async function relationsIn(background: Background, { relations }: Extraction, partyCalled: Parties) {
  const { session, workId, memory } = background
  const { known } = memory.view
  const related = relations.flatMap(({ from, to }) => [from, to])
  const concerned = [...new Set(related.flatMap((name) => known.called(partyCalled(name)?.name ?? '') ?? []))]
  const current = (await relationsAt(session, workId, known, concerned)).filter(({ until }) => until === null)
  return keepQuoted(relations, ({ quote, ended, ...relation }) => {
    const [from, to, type] = [partyCalled(relation.from), partyCalled(relation.to), clip(relation.type.trim(), 40)]
    if (!from || !to || from.name === to.name || !type) return new Refused({ reason: 'unknown_name', about: type })
    const recorded = current.find(
      (each) =>
        each.typeLabel === type && [from.name, to.name].every((name) => [each.from.name, each.to.name].includes(name)),
    )
    const last =
      memory.relation(from.name, to.name, type) ??
      (recorded && { from: recorded.from.name, to: recorded.to.name, ended: false })
    const held = last?.ended ? undefined : last
    if (ended ? !held : held) return undefined
    const change = { kind: 'relation', from: held?.from ?? from.name, to: held?.to ?? to.name, type, ended } as const
    return proposalAbout(background, [from, to], quote, ended ? 'medium' : 'low', change)
  })
}

/** All that an answer says a chapter has changed, less what is known. */
export async function extractionIn(background: Background, answer: Extraction): Promise<Proposed> {
  const withNames = { ...answer, aliases: [...answer.aliases, ...everydayNamesIn(background)] }
  const named = await partiesIn(background, withNames)
  const aliases = aliasesIn(background, withNames, named)
  const partyCalled = withAliases(named, aliases.kept)
  const text = answer.digest.trim()
  const digest: NewProposal[] = text
    ? [{ change: { kind: 'digest', text }, quote: null, readHash: null, risk: 'low' }]
    : []
  return allOf([
    { kept: digest, dropped: [] },
    entitiesIn(background, answer, partyCalled),
    retypesIn(background, answer, partyCalled),
    await factsIn(background, answer, partyCalled),
    await countersIn(background, answer, partyCalled),
    await relationsIn(background, answer, partyCalled),
    ...(await timeIn(background, answer, partyCalled)),
    await secretsIn(background, answer, partyCalled),
    aliases,
  ])
}

export const readExtraction = async (checked: CheckedText, answer: Extraction): Promise<Proposed> =>
  extractionIn(await backgroundOf(checked), answer)
