import type { z } from 'zod'
import { readValue } from '@shared/bible/schema'
import type { Card } from '@shared/contract/bible'
import type { Proposal } from '@shared/contract/proposals'
import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { extractor } from '../../agents/built-in'
import { relationsAt } from '../../story/bible/relations'
import { rosterAfter } from '../../story/bible/roster'
import { everything, viewOf, type BibleView } from '../../story/bible/view'
import { isStale, standingIn } from '../../story/stamps'
import type { NewProposal } from './proposals'
import { standoff } from './standoff'
import { proposalOf, sift, type Grounds, type Reading } from './reading'

// The answer is held against memory as it stands at the chapter's end, so that nothing is proposed twice.

type Extraction = z.infer<typeof extractor.output>

/** Whom a fact is about. A null name is the work itself. */
interface Subject extends Pick<Card, 'type' | 'fields'> {
  name: string | null
  risk: Proposal['risk']
}

function factProposal(
  grounds: Grounds,
  view: BibleView,
  fact: Extraction['facts'][number],
  subject: Subject,
): NewProposal | null | undefined {
  const field = view.catalog.field(subject.type, fact.field.trim())
  if (!field?.sent || !field.editable || field.plan) return null
  const value = field.kind === 'reference' ? view.known.called(fact.value.trim())?.id : readValue(field, fact.value)
  if (value === undefined) return null
  const held = subject.fields.find((each) => each.field === field.key)?.values
  const same = held?.find((each) => wordsOnly(each.value) === wordsOnly(value))
  if (fact.ended ? !same : same) return undefined

  const op = fact.ended ? 'unset' : field.kind === 'list' ? 'add' : 'set'
  const { before, contradicts } = standoff(field, op, subject.fields, grounds.context.position)
  const risk = contradicts || (field.key === 'status' && value === 'dead') ? 'high' : subject.risk
  return proposalOf(grounds, fact.quote, risk, {
    ...{
      kind: 'fact',
      entity: subject.name,
      entityType: subject.type,
      field: field.key,
      op,
      value: same?.value ?? value,
    },
    ...{ label: field.label, text: view.textOf(field, value) ?? value, before },
  })
}

export async function readExtraction(grounds: Grounds, output: Extraction): Promise<Reading> {
  const { session, context } = grounds
  const workId = context.work.id
  const known = await rosterAfter(session, workId, context.position)
  const view = await viewOf(session, workId, known)
  const timesNamed = (name: string) => (name && name.length <= 80 ? (context.draft ?? '').split(name).length - 1 : 0)
  /** A thing named once is often scenery, and a hard rule binds every later chapter: both wait for a tick. */
  const riskOfNew = (name: string, type: string) =>
    type === 'character' || (type !== 'rule' && timesNamed(name) > 1) ? 'low' : 'medium'

  const entities = sift(output.entities, ({ quote, type, description, ...entity }) => {
    const name = entity.name.trim()
    if (known.called(name)) return undefined
    if (type === 'rule' ? !name : timesNamed(name) === 0) return null
    const change = {
      kind: 'entity',
      name: clip(name, 80),
      type,
      typeLabel: view.catalog.label(type),
      description,
    } as const
    return proposalOf(grounds, quote, riskOfNew(name, type), change)
  })

  const names = [...output.facts.map(({ entity }) => entity), ...output.relations.flatMap(({ from, to }) => [from, to])]
  const concerned = [...new Set(names.flatMap((name) => known.called(name.trim()) ?? []))]
  const cards = await view.cards(concerned, everything)
  const work: Subject = { name: null, type: 'work', fields: await view.narrative('work', everything), risk: 'low' }
  function subjectCalled(given: string): (Subject & { name: string }) | undefined {
    const name = given.trim()
    const card = cards.find(({ id }) => id === known.called(name)?.id)
    if (card) return { ...card, risk: 'low' }
    const type = output.entities.find((entity) => entity.name.trim() === name)?.type ?? 'character'
    return timesNamed(name) > 0 ? { name, type, fields: [], risk: riskOfNew(name, type) } : undefined
  }

  const facts = sift(output.facts, (fact) => {
    const subject = fact.entity.trim() ? subjectCalled(fact.entity) : work
    return subject ? factProposal(grounds, view, fact, subject) : null
  })

  const current = (await relationsAt(session, workId, known, concerned)).filter(({ until }) => until === null)
  const relations = sift(output.relations, ({ quote, ended, ...relation }) => {
    const [from, to, type] = [subjectCalled(relation.from), subjectCalled(relation.to), clip(relation.type.trim(), 40)]
    if (!from || !to || from.name === to.name || !type) return null
    const held = current.find(
      (each) =>
        each.typeLabel === type && [from.name, to.name].every((name) => [each.from.name, each.to.name].includes(name)),
    )
    if (ended ? !held : held) return undefined
    const parties = held ? { from: held.from.name, to: held.to.name } : { from: from.name, to: to.name }
    return proposalOf(grounds, quote, ended || from.risk !== 'low' || to.risk !== 'low' ? 'medium' : 'low', {
      kind: 'relation',
      ...parties,
      type,
      ended,
    })
  })

  const chapterId = known.order.at(context.position)?.id ?? ''
  const recorded = await standingIn(session, chapterId, 'events')
  const events = sift(output.events, ({ quote, title, ...event }) => {
    if (!wordsOnly(title)) return null
    const had = recorded.some(
      (row) =>
        !isStale(row) && (wordsOnly(row.title) === wordsOnly(title) || sameQuote(row.evidence?.quote ?? '', quote)),
    )
    return had
      ? undefined
      : proposalOf(grounds, quote, 'low', { kind: 'event', title: clip(title.trim(), 120), ...event })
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
