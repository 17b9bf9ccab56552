import type { Catalog } from '@shared/bible/schema'
import type { Card } from '@shared/contract/bible'
import { numbersIn } from '@shared/prose/numerals'
import { wordsOnly } from '@shared/prose/quotes'
import type { BibleView } from './view'

/** A power system with its levels, the lowest first. */
export interface Ladder {
  card: Card
  levels: string[]
}

export const valuesIn = ({ fields }: Pick<Card, 'fields'>, key: string) =>
  fields.find(({ field }) => field === key)?.values ?? []

export const levelKeyOf = (catalog: Catalog, type: string): string => catalog.field(type, 'level')?.key ?? 'level'

export async function laddersIn(view: BibleView): Promise<Ladder[]> {
  const types = new Set(view.catalog.types.flatMap(({ key }) => (view.catalog.isA(key, 'power') ? key : [])))
  const cards = await view.cards(
    view.known.where(({ type }) => types.has(type)),
    { sees: ({ key }) => key === 'levels' },
  )
  return (
    cards
      // One value may hold the whole ladder.
      .map((card) => ({
        card,
        levels: valuesIn(card, 'levels')
          .flatMap(({ text }) => text.split(/\s*(?:[、，,；;→>＞]|->)\s*/))
          .filter(wordsOnly),
      }))
      .filter(({ levels }) => levels.length > 1)
  )
}

/**
 * How high a level is on a ladder, or undefined if the ladder lacks it. It may be a step within one of the ladder's
 * levels, as 炼气三层 is within 炼气, and is then higher by a fraction.
 */
export function heightOn({ levels }: Ladder, level: string): number | undefined {
  const words = wordsOnly(level)
  const [within] = levels.filter((each) => words.includes(wordsOnly(each))).sort((a, b) => b.length - a.length)
  if (!within) return undefined
  const [step = 0] = numbersIn(level.toLowerCase().replace(within.toLowerCase(), ''))
  return levels.indexOf(within) + step / (step + 1)
}

/** The ladder that has a level, or else one with a level that begins as this does. */
export const ladderOf = (ladders: readonly Ladder[], level: string): Ladder | undefined =>
  ladders.find((ladder) => heightOn(ladder, level) !== undefined) ??
  ladders.find(({ levels }) => levels.some((each) => stemOf(each) === stemOf(level)))

const stemOf = (level: string): string => /^(?:\p{Script=Han}{1,2}|\S+)/u.exec(level.toLowerCase())?.[0] ?? ''
