import type { z } from 'zod'
import type { Card } from '@shared/contract/bible'
import type { MemoryChange, Proposal } from '@shared/contract/proposals'
import { locateEvidence, sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import { isListField, statusOf } from '@shared/vocabulary'
import type { extractor, threadAnalyst } from '../../agents/built-in'
import { cardsOf } from '../../story/bible/facts'
import { rosterAfter } from '../../story/bible/roster'
import { blockHash } from '../../story/evidence'
import { boardAfter } from '../../story/threads/board'
import type { NewProposal } from './proposals'
import { sift, type Grounds, type Reading } from './reading'

// Answers are held against memory as it stands at the chapter's end, so that nothing is proposed twice.

function proposalOf(
  { blocks }: Grounds,
  quote: string,
  risk: Proposal['risk'],
  change: MemoryChange,
): NewProposal | null {
  const passage = locateEvidence(blocks, quote)
  return passage && { change, risk, quote: passage.text, readHash: blockHash(passage.block) }
}

export async function readThreads(grounds: Grounds, output: z.infer<typeof threadAnalyst.output>): Promise<Reading> {
  const { work, position } = grounds.context
  const board = await boardAfter(grounds.session, work.id, position)

  const steps = sift(output.steps, ({ code, kind, quote, note }) => {
    const thread = board.find((each) => wordsOnly(each.code) === wordsOnly(code))
    if (!thread) return null
    if (thread.status === 'closed' || thread.steps.some((step) => step.at.position === position && step.kind === kind))
      return
    const change = {
      kind: 'step',
      threadId: thread.id,
      code: thread.code,
      title: thread.title,
      step: kind,
      note,
    } as const
    return proposalOf(grounds, quote, kind === 'closed' ? 'medium' : 'low', change)
  })

  const planted = sift(output.planted, ({ quote, title, ...thread }) => {
    if (!wordsOnly(title)) return null
    const known = board.some(
      (other) =>
        wordsOnly(other.title) === wordsOnly(title) ||
        (other.planted?.position === position && other.quote !== null && sameQuote(other.quote, quote)),
    )
    return known
      ? undefined
      : proposalOf(grounds, quote, 'low', { kind: 'thread', title: clip(title.trim(), 80), ...thread })
  })
  return { proposals: [...steps.kept, ...planted.kept], dropped: [...steps.dropped, ...planted.dropped] }
}

type Extraction = z.infer<typeof extractor.output>

/** Fields that do not change in the ordinary course of a story: a new value may be a contradiction. */
const settledFields = new Set(['description', 'appearance', 'speech', 'status'])

function factProposal(
  grounds: Grounds,
  { field, quote, ended, ...fact }: Extraction['facts'][number],
  subject: Pick<Card, 'name' | 'type' | 'fields'>,
  usualRisk: Proposal['risk'],
): NewProposal | null | undefined {
  const said = field === 'status' ? statusOf(fact.value) : fact.value.trim()
  if (!said) return null
  const held = subject.fields.find((each) => each.field === field)?.values.map(({ value }) => value) ?? []
  const same = held.find((value) => wordsOnly(value) === wordsOnly(said))
  if (ended ? !same : same) return undefined

  const op = ended ? 'unset' : isListField(field) ? 'add' : 'set'
  const before = op === 'set' ? (held.at(-1) ?? null) : null
  const grave = (field === 'status' && said === 'dead') || (before !== null && settledFields.has(field))
  const change = { entity: subject.name, entityType: subject.type, field, op, value: same ?? said, before } as const
  return proposalOf(grounds, quote, grave ? 'high' : usualRisk, { kind: 'fact', ...change })
}

export async function readExtraction(grounds: Grounds, output: Extraction): Promise<Reading> {
  const { session, context } = grounds
  const known = await rosterAfter(session, context.work.id, context.position)
  const timesNamed = (name: string) => (name && name.length <= 80 ? (context.draft ?? '').split(name).length - 1 : 0)
  /** A thing named once is often scenery, and a hard rule binds every later chapter: both wait for a tick. */
  const riskOfNew = (name: string, type: string) =>
    type === 'character' || (type !== 'rule' && timesNamed(name) > 1) ? 'low' : 'medium'

  const entities = sift(output.entities, ({ quote, type, description, ...entity }) => {
    const name = entity.name.trim()
    if (known.called(name)) return undefined
    if (type === 'rule' ? !name : timesNamed(name) === 0) return null
    return proposalOf(grounds, quote, riskOfNew(name, type), {
      kind: 'entity',
      name: clip(name, 80),
      type,
      description,
    })
  })

  const subjects = output.facts.flatMap(({ entity }) => known.called(entity.trim()) ?? [])
  const cards = await cardsOf(session, context.work.id, known, [...new Set(subjects)])
  const facts = sift(output.facts, (fact) => {
    const name = fact.entity.trim()
    const card = cards.find(({ id }) => id === known.called(name)?.id)
    if (card) return factProposal(grounds, fact, card, 'low')
    const type = output.entities.find((entity) => entity.name.trim() === name)?.type ?? 'character'
    return timesNamed(name) > 0 ? factProposal(grounds, fact, { name, type, fields: [] }, riskOfNew(name, type)) : null
  })

  const text = output.digest.trim()
  const digest: NewProposal[] = text
    ? [{ change: { kind: 'digest', text }, quote: null, readHash: null, risk: 'low' }]
    : []
  return { proposals: [...digest, ...entities.kept, ...facts.kept], dropped: [...entities.dropped, ...facts.dropped] }
}
