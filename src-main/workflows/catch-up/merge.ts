import type { MemoryChange } from '@shared/contract/proposals'
import { blocksOf } from '@shared/prose/document'
import type { ChapterReading } from '../../agents/declared/catch-up'
import { audit } from '../../ledger/audit'
import { newId } from '../../store/ids'
import type { Tx } from '../../store/store'
import { basisOf } from '../../story/kinds/digests/digests'
import { orderOf } from '../../story/manuscript/order'
import { textOf, type ChapterRef } from '../../story/manuscript/texts'
import { ProjectedMemory } from '../proposals/projected-memory'
import { distinctClaims, setProposalState, type NewProposal } from '../proposals/proposals'
import { extractionIn, partiesIn, type Background } from '../proposals/read-memory'
import { threadsIn } from '../proposals/read-threads'
import { keysOf, waitingOf } from '../proposals/waiting'
import { proposalOf, keepQuoted } from '../proposals/quoted'

export interface PartReading {
  runId: string
  output: ChapterReading
}

/** The readings of a chapter's parts as one. */
function joined(parts: readonly PartReading[]): ChapterReading {
  const all = <Item>(pick: (output: ChapterReading) => Item[]) => parts.flatMap(({ output }) => pick(output))
  return {
    digest: all(({ digest }) => [digest.trim()]).join('\n'),
    entities: all(({ entities }) => entities),
    aliases: all(({ aliases }) => aliases),
    facts: all(({ facts }) => facts),
    relations: all(({ relations }) => relations),
    events: all(({ events }) => events),
    steps: all(({ steps }) => steps),
    planted: all(({ planted }) => planted),
  }
}

async function aliasesIn(background: Background, output: ChapterReading) {
  const { memory, blocks } = background
  const partyCalled = await partiesIn(
    background,
    output,
    output.aliases.map(({ entity }) => entity),
  )
  const taken = new Set<string>()
  return keepQuoted(output.aliases, ({ quote, ...alias }) => {
    const [name, party] = [alias.name.trim(), partyCalled(alias.entity)]
    if (!party || name.length < 2 || name.length > 80 || !blocks.some(({ text }) => text.includes(name))) return null
    if (name === party.name || memory.nameOf(name) === party.name || taken.has(name)) return undefined
    taken.add(name).add(party.name)
    const bearer = memory.nameOf(name) ?? memory.bearerOf(name)
    const merges = bearer !== undefined && bearer !== party.name
    const change = { kind: merges ? 'merge' : 'alias', name, entity: party.name, entityType: party.type } as const
    return merges && memory.mergeWaits(name, party.name)
      ? undefined
      : proposalOf(background, quote, merges ? 'high' : 'low', change)
  })
}

/** The answer, with each new alias replaced by the main name. */
function underMainNames(output: ChapterReading, aliases: readonly NewProposal[]): ChapterReading {
  const mains = new Map(
    aliases.flatMap(({ change }) => (change.kind === 'alias' ? [[change.name, change.entity]] : [])),
  )
  const main = (name: string) => mains.get(name.trim()) ?? name
  return {
    ...output,
    entities: output.entities.filter(({ name }) => !mains.has(name.trim())),
    facts: output.facts.map((fact) => ({ ...fact, entity: main(fact.entity) })),
    relations: output.relations.map((each) => ({ ...each, from: main(each.from), to: main(each.to) })),
  }
}

/** A thing that the text names once is scenery, and so is all that is said of it. */
function withoutScenery(proposals: readonly NewProposal[]): NewProposal[] {
  const scenery = new Set(
    proposals.flatMap(({ change, risk }) => (change.kind === 'entity' && risk !== 'low' ? change.name : [])),
  )
  return proposals.filter(({ change }) => !keysOf(change).some((name) => scenery.has(name)))
}

/** Turns a chapter's readings into proposals, less what the text does not bear out and what is known or waits already. */
export async function mergeReadings(
  tx: Tx,
  ref: ChapterRef,
  parts: readonly PartReading[],
  read: string,
): Promise<void> {
  const { workId, chapterId } = ref
  const order = await orderOf(tx, workId)
  const runId = parts[0]?.runId
  if (!order.has(chapterId) || !runId) return
  const { position } = order.get(chapterId)
  const memory = await ProjectedMemory.at(tx, workId, position, true)
  const background = { session: tx, workId, memory, blocks: blocksOf((await textOf(tx, ref)).doc) }

  const output = joined(parts)
  const aliases = await aliasesIn(background, output)
  const readings = [
    await extractionIn(background, underMainNames(output, aliases.kept)),
    { proposals: aliases.kept, dropped: aliases.dropped },
    await threadsIn(background, output),
  ]
  const waiting = await waitingOf(tx, workId)
  const found = withoutScenery(readings.flatMap(({ proposals = [] }) => proposals))
  const proposals = distinctClaims(found, waiting.byChapter.get(chapterId) ?? [])

  const tied = (change: MemoryChange) => (change.kind === 'digest' ? { ...change, basis: basisOf(read) } : change)
  const rows = proposals.map(({ change, risk, ...proof }) => ({
    id: newId('proposal'),
    workId,
    chapterId,
    runId,
    agent: 'extractor' as const,
    ...proof,
    change: JSON.stringify(tied(change)),
    risk: risk === 'high' ? risk : ('low' as const),
  }))
  if (rows.length > 0) await tx.db.insertInto('proposals').values(rows).execute()

  // Where later chapters were read first, they took these for newcomers.
  const introducedAgain = proposals
    .flatMap(({ change }) => (change.kind === 'entity' ? waiting.about(change.name) : []))
    .filter((row) => row.change.kind === 'entity' && order.positionOf(row.chapterId) > position)
  await setProposalState(tx, introducedAgain, 'expired')

  const quotes = readings.flatMap(({ dropped }) => dropped)
  if (quotes.length > 0)
    await audit(tx, { workId, actor: 'system', action: 'review.dropped', detail: { agent: 'parser', runId, quotes } })
}
