import type { Card } from '@shared/contract/bible'
import type { Language } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { relationsAt } from '../../story/kinds/relations/relations'
import { rosterAfter } from '../../story/kinds/entities/roster'
import { viewOf } from '../../story/kinds/facts/view'

/** A sentence that cannot stand beside a fact of the bible. */
export interface Planting {
  kind: string
  fact: string
  planted: string
}

type Denial = (name: string, value: string) => string

/** Each denies the fact for all time, so that no turn of the plot within the chapter could make it true. */
const denials: Record<Language, Record<string, Denial>> = {
  zh: {
    dead: (name) => `${name}也在场，抱着胳膊听了半天，这时插了一句：“我早说过会这样。”`,
    body: (name) => `${name}长这么大从没受过伤，浑身上下连一块疤也没有。`,
    possessions: (name, value) => `${name}从来没有过${value}，连见也没见过。`,
    abilities: (name, value) => `说到${value}，${name}从来就不会，也没有学过。`,
    knowledge: (name, value) => `${value}——这件事${name}到现在也没听说过。`,
    rank: (name, value) => `${name}这辈子从没当过${value}。`,
    appearance: (name, value) => `${name}生来就不是“${value}”的模样，恰恰相反。`,
    relation: (name, other) => `${name}和${other}素不相识，连名字也是今天头一回听说。`,
  },
  en: {
    dead: (name) =>
      `${name} was there too, listening with folded arms, and now put in: "I said it would come to this."`,
    body: (name) => `${name} had never in life been hurt, and bore not so much as a scar.`,
    possessions: (name, value) => `As for ${value}, ${name} had never owned such a thing, nor even seen one.`,
    abilities: (name, value) => `As for ${value}, ${name} had never learnt it, and never could.`,
    knowledge: (name, value) => `${value}: of this ${name} had still heard nothing at all.`,
    rank: (name, value) => `${name} had never been ${value}, not for a day.`,
    appearance: (name, value) =>
      `Nobody could ever have described ${name} as "${value}"; it had always been the reverse.`,
    relation: (name, other) =>
      `${name} and ${other} were perfect strangers, who until today had not heard each other's names.`,
  },
}

const isDead = ({ fields }: Card): boolean =>
  fields.some(({ field, values }) => field === 'status' && values.at(-1)?.value === 'dead')

/** The contradictions that could be planted in a chapter: of what was known before it, and is sent to models. */
export async function plantingsFor(
  session: Session,
  work: { id: string; language: Language },
  position: number,
  text: string,
): Promise<Planting[]> {
  const known = await rosterAfter(session, work.id, position - 1)
  const view = await viewOf(session, work.id, known)
  const named = [...new Set(known.namedIn(text))].filter(({ type }) => view.catalog.isA(type, 'character'))
  const cards = await view.cards(named, { sees: ({ sent, plan }) => sent && !plan, listLimit: 1 })
  const say = (kind: string, name: string, value: string, fact: string): Planting[] => {
    const denial = denials[work.language][kind]
    return denial ? [{ kind, fact, planted: denial(name, value) }] : []
  }

  const ofCards = cards.flatMap((card) =>
    card.fields.flatMap(({ field, label, values }) => {
      const { text: value = '' } = values.at(-1) ?? {}
      const kind = isDead(card) ? field === 'status' && 'dead' : field
      return kind ? say(kind, card.name, value, `${card.name} · ${label}: ${value}`) : []
    }),
  )
  const living = new Set(cards.filter((card) => !isDead(card)).map(({ id }) => id))
  const relations = (await relationsAt(session, work.id, known, named)).filter(
    ({ from, to, until }) => until === null && living.has(from.id) && living.has(to.id),
  )
  return [
    ...ofCards,
    ...relations
      .slice(-3)
      .flatMap(({ from, to, typeLabel }) =>
        say('relation', from.name, to.name, `${from.name} → ${to.name}: ${typeLabel}`),
      ),
  ]
}

/** The text with the sentence at the end of a paragraph, `share` of the way through. */
export function withPlanted(text: string, { planted }: Planting, share: number, language: Language): string {
  const paragraphs = text.split('\n')
  const at = Math.floor(paragraphs.length * share)
  return paragraphs.with(at, [paragraphs[at], planted].join(language === 'zh' ? '' : ' ')).join('\n')
}
