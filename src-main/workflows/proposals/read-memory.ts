import type { z } from 'zod'
import { readValue } from '@shared/bible/schema'
import type { Proposal } from '@shared/contract/proposals'
import type { Block } from '@shared/prose/document'
import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { extraction } from '../../agents/memory-shapes'
import type { Session } from '../../store/store'
import { relationsAt } from '../../story/kinds/relations/relations'
import { everything } from '../../story/kinds/facts/view'
import { isStale, standingIn } from '../../story/memory/stamps'
import { proposalOf, keepQuoted, type CheckedText, type Proposed } from './quoted'
import { ProjectedMemory, type Subject } from './projected-memory'
import type { NewProposal } from './proposals'
import { isDeath, factConflict } from './conflicts'

// The answer is held against memory as it stands at the chapter's end, so that nothing is proposed twice.

type Extraction = z.infer<typeof extraction>

/** A chapter's text, and the memory that an answer about it is held against. */
export interface Background {
  session: Session
  workId: string
  blocks: readonly Block[]
  memory: ProjectedMemory
}

export const backgroundOf = async ({ session, context, blocks }: CheckedText): Promise<Background> => ({
  ...{ session, blocks, workId: context.work.id },
  memory: await ProjectedMemory.at(session, context.work.id, context.position, false),
})

/** Whom a fact is about. A null name is the work itself. */
type Party<Name = string> = Omit<Subject, 'name'> & { name: Name; risk: Proposal['risk'] }

function factProposal(
  background: Background,
  fact: Extraction['facts'][number],
  subject: Party<string | null>,
): NewProposal | null | undefined {
  const { view } = background.memory
  const field = view.catalog.field(subject.type, fact.field.trim())
  if (!field?.sent || !field.editable || field.plan) return null
  const value = field.kind === 'reference' ? view.known.called(fact.value.trim())?.id : readValue(field, fact.value)
  if (value === undefined) return null
  const held = subject.fields.find((each) => each.field === field.key)?.values
  const same = held?.find((each) => wordsOnly(each.value) === wordsOnly(value))
  if (fact.ended ? !same : same) return undefined

  const op = fact.ended ? 'unset' : field.kind === 'list' ? 'add' : 'set'
  const { before, contradicts } = factConflict(field, op, subject.fields, view.known.position)
  const risk = contradicts || isDeath(field.key, value) ? 'high' : subject.risk
  const about = { kind: 'fact', entity: subject.name, entityType: subject.type, field: field.key } as const
  return proposalOf(background, fact.quote, risk, {
    ...{ ...about, op, value: same?.value ?? value },
    ...{ label: field.label, text: view.textOf(field, value) ?? value, before },
  })
}

/** Those whom an answer names: as memory has them, or else as newcomers whom the text bears out. */
export async function partiesIn({ memory, blocks }: Background, { entities }: Extraction, names: readonly string[]) {
  const text = blocks.map((block) => block.text).join('\n')
  const timesNamed = (name: string) => (name && name.length <= 80 ? text.split(name).length - 1 : 0)
  /** A thing named once is often scenery, and a hard rule binds every later chapter: both wait for a tick. */
  const riskOfNew = (name: string, type: string): Proposal['risk'] =>
    type === 'character' || (type !== 'rule' && timesNamed(name) > 1) ? 'low' : 'medium'

  const parties = new Map<string, Party & { isNew: boolean }>()
  for (const name of new Set(names.map((each) => each.trim()))) {
    const known = await memory.subject(name, everything)
    const type = entities.find((entity) => entity.name.trim() === name)?.type ?? 'character'
    if (known) parties.set(name, { ...known, risk: 'low', isNew: false })
    else if (timesNamed(name) > 0 || (type === 'rule' && name))
      parties.set(name, { name: clip(name, 80), type, fields: [], risk: riskOfNew(name, type), isNew: true })
  }
  return (given: string) => parties.get(given.trim())
}

export async function extractionIn(background: Background, output: Extraction): Promise<Proposed> {
  const { session, workId, memory } = background
  const { view } = memory
  const { known } = view
  const related = output.relations.flatMap(({ from, to }) => [from, to])
  const partyCalled = await partiesIn(background, output, [
    ...output.entities.map(({ name }) => name),
    ...output.facts.map(({ entity }) => entity),
    ...related,
  ])

  const entities = keepQuoted(output.entities, ({ quote, description, ...entity }) => {
    const party = partyCalled(entity.name)
    if (!party) return null
    const { name, type, risk, isNew, fields } = party
    if (isNew)
      return proposalOf(background, quote, risk, {
        kind: 'entity',
        name,
        type,
        typeLabel: view.catalog.label(type),
        description,
      })
    if (fields.some(({ field }) => field === 'description')) return undefined
    const fact = { entity: name, field: 'description', value: description, quote, ended: false }
    return factProposal(background, fact, party) ?? undefined
  })

  const work = { name: null, type: 'work', fields: await view.narrative('work', everything), risk: 'low' as const }
  const facts = keepQuoted(output.facts, (fact) => {
    const subject = fact.entity.trim() ? partyCalled(fact.entity) : work
    return subject ? factProposal(background, fact, subject) : null
  })

  const concerned = [...new Set(related.flatMap((name) => known.called(partyCalled(name)?.name ?? '') ?? []))]
  const current = (await relationsAt(session, workId, known, concerned)).filter(({ until }) => until === null)
  const relations = keepQuoted(output.relations, ({ quote, ended, ...relation }) => {
    const [from, to, type] = [partyCalled(relation.from), partyCalled(relation.to), clip(relation.type.trim(), 40)]
    if (!from || !to || from.name === to.name || !type) return null
    const recorded = current.find(
      (each) =>
        each.typeLabel === type && [from.name, to.name].every((name) => [each.from.name, each.to.name].includes(name)),
    )
    const last =
      memory.relation(from.name, to.name, type) ??
      (recorded && { from: recorded.from.name, to: recorded.to.name, ended: false })
    const held = last?.ended ? undefined : last
    if (ended ? !held : held) return undefined
    const risk = ended || from.risk !== 'low' || to.risk !== 'low' ? 'medium' : 'low'
    const parties = { from: held?.from ?? from.name, to: held?.to ?? to.name }
    return proposalOf(background, quote, risk, { kind: 'relation', ...parties, type, ended })
  })

  const recorded = await standingIn(session, known.order.at(known.position)?.id ?? '', 'events')
  const events = keepQuoted(output.events, ({ quote, title, ...event }) => {
    if (!wordsOnly(title)) return null
    const had = recorded.some(
      (row) =>
        !isStale(row) && (wordsOnly(row.title) === wordsOnly(title) || sameQuote(row.evidence?.quote ?? '', quote)),
    )
    return had
      ? undefined
      : proposalOf(background, quote, 'low', { kind: 'event', title: clip(title.trim(), 120), ...event })
  })

  const text = output.digest.trim()
  const digest: NewProposal[] = text
    ? [{ change: { kind: 'digest', text }, quote: null, readHash: null, risk: 'low' }]
    : []
  const parts = [entities, facts, relations, events]
  return {
    proposals: [...digest, ...parts.flatMap(({ kept }) => kept)],
    dropped: parts.flatMap(({ dropped }) => dropped),
  }
}

export const readExtraction = async (checked: CheckedText, output: Extraction): Promise<Proposed> =>
  extractionIn(await backgroundOf(checked), output)
