import { daysInYear } from '@shared/bible/calendar'
import { showValue, type Catalog, type FieldDef } from '@shared/bible/schema'
import type { Card, Entry, FieldState } from '@shared/contract/bible'
import type { Language } from '@shared/prose/text'
import type { Session } from '../../../store/store'
import { workOf } from '../../manuscript/works'
import { inStoryOrder, showStamp } from '../../memory/stamps'
import { Clock } from '../events/clock'
import { countReached, factLogs, fieldLogs, foldField, type Fact } from './fact-log'
import type { Entity, KnownRoster } from '../entities/roster'
import { catalogOf } from '../../memory/schemas'
import { tally } from './tally'

/** Which fields a reader may see, and at most how many of a list's latest values. */
export interface Lens {
  sees: (field: FieldDef, subject: Entity | null) => boolean
  listLimit?: number
  /** For a look at a whole cast: only these fields are read. */
  only?: readonly string[]
}

export const everything: Lens = { sees: () => true }
export const shownToAuthor: Lens = { sees: ({ shown }) => shown }

/** The bible as it stands at the point that `known` has reached. */
export class BibleView {
  constructor(
    private readonly session: Session,
    private readonly work: { id: string; language: Language },
    readonly catalog: Catalog,
    readonly known: KnownRoster,
  ) {}

  /** A value in words; undefined if it refers to an entity that the story has not come to. */
  textOf(field: FieldDef, value: string): string | undefined {
    return field.kind === 'reference' ? this.known.get(value)?.name : showValue(field, value, this.work.language)
  }

  entry(entity: Entity): Entry {
    const { id, name, type, role } = entity
    return { id, name, type, role, typeLabel: this.catalog.label(type), aliases: this.known.namesOf(entity).slice(1) }
  }

  async cards(entities: readonly Entity[], lens: Lens): Promise<Card[]> {
    const { known, catalog } = this
    const subjects = entities.flatMap((entity) => known.selvesOf(entity).map(({ id }) => id))
    const logs = await (lens.only
      ? fieldLogs(this.session, this.work.id, lens.only)
      : factLogs(this.session, this.work.id, subjects))
    const hasAges = subjects.some((id) => logs.get(id)?.has('age'))
    const clock = hasAges ? await Clock.at(this.session, this.work.id, known) : undefined
    return entities.map((entity) => {
      if (!known.selvesOf(entity).some(({ id }) => logs.get(id)?.size)) return { ...this.entry(entity), fields: [] }
      // The fields and their order come from the types alone: a log may hold facts that are still to come.
      const fields = new Map<string, { field: FieldDef; logs: (readonly Fact[])[] }>()
      for (const self of known.selvesOf(entity)) {
        for (const field of catalog.fieldsOf(self.type)) {
          if (!lens.sees(field, entity) || !lens.sees(catalog.field(entity.type, field.key) ?? field, entity)) continue
          const gathered = fields.get(field.key) ?? { field, logs: [] }
          gathered.logs.push(logs.get(self.id)?.get(field.key) ?? [])
          fields.set(field.key, gathered)
        }
      }
      const states = [...fields.values()].flatMap(({ field, logs }) => {
        const log = logs.length === 1 ? (logs[0] ?? []) : logs.flat().sort(inStoryOrder(known.order))
        return this.#fold(field, log, lens).map((state) =>
          clock && field.key === 'age' ? this.#aged(state, clock) : state,
        )
      })
      return { ...this.entry(entity), fields: states }
    })
  }

  /** The fact that last set or cleared a field by now. Nothing before it shows through. */
  async lastReset(entity: Entity, key: string): Promise<Fact | undefined> {
    const { order, position } = this.known
    const selves = this.known.selvesOf(entity).map(({ id }) => id)
    const resets = Array.from((await factLogs(this.session, this.work.id, selves)).values(), (logs) => {
      const log = logs.get(key) ?? []
      const reached = countReached(log, order, position)
      return log.findLast(({ op, value }, at) => at < reached && (op === 'set' || value === null)) ?? []
    })
    return resets.flat().sort(inStoryOrder(order)).at(-1)
  }

  /** The narrative state of the work, or of just the chapter that has been reached. */
  async narrative(subject: 'work' | 'chapter', lens: Lens): Promise<FieldState[]> {
    const { order, position } = this.known
    const logs = (await factLogs(this.session, this.work.id, [subject])).get(subject)
    return this.catalog.fieldsOf(subject).flatMap((field) => {
      const log = logs?.get(field.key) ?? []
      const own =
        subject === 'work' ? log : log.slice(countReached(log, order, position - 1), countReached(log, order, position))
      return lens.sees(field, null) ? this.#fold(field, own, lens) : []
    })
  }

  /** An unknown balance has an empty `value`. */
  #balance(field: FieldDef, log: readonly Fact[]): FieldState[] {
    const last = tally(log).at(-1)
    if (!last) return []
    const { id: factId, position, quote } = showStamp(this.known.order, last.fact)
    const value = last.balance?.toString() ?? ''
    const text = showValue(field, value || '?', this.work.language)
    return [{ field: field.key, label: field.label, values: [{ factId, value, text, position, quote, canon: false }] }]
  }

  /** An age was given on some day, and has grown with each year of the story since. */
  #aged(state: FieldState, clock: Clock): FieldState {
    const values = state.values.map((held) => {
      const [then, now] = [clock.latestBy(held.position) ?? clock.days[0], clock.latestBy()]
      const years = then && now ? Math.floor((now.day - then.day) / daysInYear(clock.calendar)) : 0
      return years > 0 && /^\d+$/.test(held.value) ? { ...held, text: String(Number(held.value) + years) } : held
    })
    return { ...state, values }
  }

  #fold(field: FieldDef, log: readonly Fact[], { listLimit }: Lens): FieldState[] {
    const { order, position } = this.known
    if (field.kind === 'counter') return this.#balance(field, log.slice(0, countReached(log, order, position)))
    const values = foldField(
      log,
      countReached(log, order, position),
      field.key === 'levels' ? Infinity : listLimit,
    ).flatMap(({ id, value, chapterId, evidence, canon }) => {
      const text = value !== null && this.textOf(field, value)
      const quote = evidence && evidence.state !== 'vouched' ? evidence.quote : null
      return text ? { factId: id, value, text, position: order.positionOf(chapterId), quote, canon } : []
    })
    return values.length > 0 ? [{ field: field.key, label: field.label, values }] : []
  }
}

export async function viewOf(session: Session, workId: string, known: KnownRoster): Promise<BibleView> {
  return new BibleView(session, await workOf(session, workId), await catalogOf(session, workId), known)
}
