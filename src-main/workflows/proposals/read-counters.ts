import { sameQuote, wordsOnly } from '@shared/prose/quotes'
import { clip } from '@shared/prose/text'
import type { Extraction } from '../../agents/memory-shapes'
import { counterLogs, isCountable, worthOf } from '../../story/kinds/facts/counters'
import type { Fact } from '../../story/kinds/facts/fact-log'
import { tally, type TallyStep } from '../../story/kinds/facts/tally'
import { namedBy } from '../../story/memory/schemas'
import { proposalAbout, type Background, type Parties, type Party } from './background'
import { projectedCounters } from './projected-notes'
import { keepQuoted, Refused } from './quoted'

type Entry = Extraction['counters'][number]

/** A counter that an earlier entry of the same answer has used. */
interface Begun {
  owner: string
  label: string
  unit: string
}

/** The counter that an entry means, and its figures in that counter's unit. Another unit with no rate is another counter. */
async function moveOf(background: Background, party: Party, entry: Entry, begun: readonly Begun[]) {
  const [name, given] = [clip(entry.name.trim(), 60), clip(entry.unit.trim(), 20)]
  const own = [
    ...(await projectedCounters(background, party.name)),
    ...begun.filter(({ owner }) => owner === party.name),
  ]
  const fields = background.memory.view.catalog.fieldsOf(party.type)
  for (const label of [name, `${name} (${given || '#'})`]) {
    const field = namedBy(fields, label)
    const counter = field ?? own.find((each) => wordsOnly(each.label) === wordsOnly(label)) ?? { label, unit: given }
    const worth = worthOf(counter, given)
    if (!worth || (field && !isCountable(field))) continue
    const [amount, total] = [entry.change && entry.change * worth, entry.total && entry.total * worth]
    const isClosed = field !== undefined && (!field.sent || !field.editable)
    return { counter: counter.label, unit: counter.unit ?? given, amount, total, isClosed }
  }
  return undefined
}

/** What the chapter has stored of a counter. */
async function storedSteps({ session, workId, memory }: Background, party: Party, label: string) {
  const { known } = memory.view
  const entity = known.called(party.name)
  const logs = entity ? await counterLogs(session, workId, known, entity) : []
  const log = logs.find(({ field }) => field.label === label)?.log ?? []
  return tally(log.filter(({ chapterId }) => known.order.positionOf(chapterId) === known.position))
}

/** A move that the chapter has stored already is passed over, by whatever words it was quoted then. */
export async function countersIn(background: Background, answer: Extraction, partyCalled: Parties) {
  const unmatched = new Map<string, TallyStep<Fact>[]>()
  const begun: Begun[] = []
  const entries = []
  for (const entry of answer.counters) {
    const party = partyCalled(entry.entity)
    const move = party && wordsOnly(entry.name) ? await moveOf(background, party, entry, begun) : undefined
    if (party && move) begun.push({ owner: party.name, label: move.counter, unit: move.unit })
    const key = `${party?.name ?? ''}/${move?.counter ?? ''}`
    const stored = unmatched.get(key) ?? (party && move ? await storedSteps(background, party, move.counter) : [])
    const at = stored.findIndex(
      ({ amount, total }) => amount === move?.amount && (Boolean(amount) || total === move.total),
    )
    unmatched.set(key, at < 0 ? stored : stored.toSpliced(at, 1))
    if (at < 0) entries.push({ ...entry, party, move, key })
  }

  const alike: string[] = []
  return keepQuoted(entries, ({ party, move, key, quote, name }) => {
    if (!party) return new Refused({ reason: 'unknown_name', about: name })
    if (!move || move.isClosed) return new Refused({ reason: move ? 'closed_field' : 'bad_value', about: name })
    const { isClosed, ...figures } = move
    const likeness = [key, move.amount, move.total].join()
    const nth = alike.filter((each) => each === likeness).length
    alike.push(likeness)
    const left = unmatched.get(key) ?? []
    const misread = left.find(({ fact }) => fact.source === 'proposal' && sameQuote(fact.evidence?.quote ?? '', quote))
    unmatched.set(
      key,
      left.filter((step) => step !== misread),
    )
    const about = { kind: 'tally', entity: party.name, entityType: party.type } as const
    return proposalAbout(background, [party], quote, 'low', { ...about, ...figures, nth, replaces: misread?.fact.id })
  })
}
