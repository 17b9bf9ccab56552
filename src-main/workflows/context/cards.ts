import type { Work } from '@shared/contract/works'
import type { Relation } from '@shared/contract/world'
import { groupBy } from '@shared/group-by'
import { chapterHeading } from '@shared/prose/headings'
import { sentencesOf } from '@shared/prose/sentences'
import { clip } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { relationsAt } from '../../story/kinds/relations/relations'
import type { Entity } from '../../story/kinds/entities/roster'
import type { BibleView, Lens } from '../../story/kinds/facts/view'
import { textsInMemory } from '../../story/manuscript/texts'
import { lastAppearances, type CastChoice, type CastSources } from './cast'
import { piece, type Piece } from './source'
import { cardText, fieldLines, wording } from './wording'

/** A card holds a list's latest values and an entity's latest relations, so that it stays small in a long book. */
const listLimit = 12
const relationLimit = 6
/** After this many chapters away, an entity brings the passage where it was last seen. */
const longAbsence = 10
const passageLength = { zh: 160, en: 500 }

/** Turns the bible into pieces of context. This is the only way from a field to a prompt. */
export class CardWriter {
  readonly #lens: Lens
  readonly #appeared = new Map<Entity, boolean>()

  constructor(
    private readonly session: Session,
    private readonly work: Work,
    private readonly view: BibleView,
    private readonly sources: CastSources,
    /** A field of the author's plan is sent only if these words name it and its subject. */
    asking = '',
  ) {
    const plan = asking.toLowerCase()
    const named = new Set(view.known.namedIn(asking))
    this.#lens = {
      listLimit,
      sees: (field, subject) =>
        field.sent && (!field.plan || (plan.includes(field.label.toLowerCase()) && (!subject || named.has(subject)))),
    }
  }

  async cards(choices: readonly CastChoice[]): Promise<Piece[]> {
    const { session, work, view } = this
    const entities = choices.map(({ entity }) => entity)
    const current = (await relationsAt(session, work.id, view.known, entities)).filter(({ until }) => until === null)
    const byParty = groupBy(current, ({ from, to }) => [from.id, to.id])
    return (await view.cards(entities, this.#lens)).map((card, at) => {
      const own: Relation[] = []
      for (const relation of byParty.get(card.id)?.toReversed() ?? []) {
        const other = view.known.get((relation.from.id === card.id ? relation.to : relation.from).id)
        // Someone whom the text has yet to name does not slip in as the other end of a relation.
        if (other && (entities.includes(other) || this.#hasAppeared(other)) && own.unshift(relation) === relationLimit)
          break
      }
      const relations = own.map(({ from, to, type, typeLabel, values }) => {
        const sent = view.catalog.fieldsOf(type).filter((field) => this.#lens.sees(field, null))
        const details = sent.flatMap((field) =>
          values[field.key] ? (view.textOf(field, values[field.key] ?? '') ?? []) : [],
        )
        return `${from.name} → ${to.name}${wording[work.language].aside([typeLabel, ...details].join(wording[work.language].list))}`
      })
      const kind = view.catalog.isA(card.type, 'rule') ? 'rule' : 'entity'
      const text = cardText(card, relations, work.language)
      return piece({ kind, card, targetId: card.id, label: card.name, text, reason: choices[at]?.reason ?? 'always' })
    })
  }

  #hasAppeared(entity: Entity): boolean {
    const appeared = this.#appeared.get(entity) ?? lastAppearances(this.sources, entity, 1).length > 0
    this.#appeared.set(entity, appeared)
    return appeared
  }

  /** Where the story as a whole stands, and how the previous chapter left it. */
  async narrativeState(): Promise<Piece[]> {
    const { view, work } = this
    const words = wording[work.language]
    const pieces: Piece[] = []
    for (const [subject, label] of [
      ['work', view.catalog.label('work')],
      ['chapter', words.previous],
    ] as const) {
      const lines = fieldLines(
        (await view.narrative(subject, this.#lens)).filter(({ field }) => field !== 'day'),
        work.language,
      )
      if (lines.length > 0)
        pieces.push(piece({ kind: 'state', label, text: [label, ...lines].join('\n'), reason: 'always' }))
    }
    return pieces
  }

  /** For each of these entities that has long been away, the passage where it was last seen. */
  async lastSeen(choices: readonly CastChoice[]): Promise<Piece[]> {
    const { session, work, sources } = this
    const pieces: Piece[] = []
    for (const { entity } of choices) {
      const [age = 0] = lastAppearances(sources, entity, 1)
      const chapter = sources.earlier[age]
      if (!chapter || age < longAbsence) continue
      const sentences = sentencesOf((await textsInMemory(session, work.id, [chapter.id])).get(chapter.id) ?? '')
      const last = sentences.findLastIndex((sentence) => sources.known.namedIn(sentence).includes(entity))
      const passage = clip(
        sentences.slice(last, last + 3).join(work.language === 'zh' ? '' : ' '),
        passageLength[work.language],
      )
      const label = chapterHeading(work, chapter)
      const text = `${entity.name}${wording[work.language].aside(wording[work.language].lastSeen + label)}\n${passage}`
      pieces.push(
        piece({
          kind: 'passage',
          label: `${entity.name} · ${label}`,
          chapterId: chapter.id,
          text,
          reason: 'long_absent',
        }),
      )
    }
    return pieces
  }
}
