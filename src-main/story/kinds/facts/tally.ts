import { numbersIn } from '@shared/prose/numerals'
import { isStale } from '../../memory/stamps'
import type { Fact } from './fact-log'

// The sums of a counter. A balance is unknown until a total is stated, and from each stated total on, that total holds.

export type Move = Pick<Fact, 'id' | 'op' | 'value' | 'total' | 'replaces' | 'evidence'>

export interface TallyStep<Fact extends Move = Move> {
  fact: Fact
  /** Null where only a total is given, or the counter changed by an amount that is not. */
  amount: number | null
  total: number | null
  /** What the steps so far add up to, before `total` overrules it. Null if that is unknown. */
  sum: number | null
  balance: number | null
  fault: 'disagrees' | 'overdrawn' | null
}

const numberOr = (text: string | null): number | null => (text === null || !/\d/.test(text) ? null : Number(text))
const withoutFloatDust = (value: number): number => Number(value.toPrecision(14))

/** A fact's numbers. Where an edit has changed one of them in its quote, it is the number that stands there now. */
export function figuresOf({ value, total, evidence }: Pick<Move, 'value' | 'total' | 'evidence'>) {
  const [was, now] = [numbersIn(evidence?.original ?? ''), numbersIn(evidence?.original ? evidence.quote : '')]
  /** A total comes after its change, should the two have been equal. */
  function followed(figure: number | null, place: 'indexOf' | 'lastIndexOf'): number | null {
    const edited = figure && was.length === now.length ? now[was[place](Math.abs(figure))] : undefined
    return figure && edited !== undefined && !Number.isNaN(edited) ? Math.sign(figure) * edited : figure
  }
  return { value: followed(numberOr(value), 'indexOf'), total: followed(numberOr(total), 'lastIndexOf') }
}

/** Adds up a counter's log, which is in story order. A change whose sentence has left the text did not happen. */
export function tally<Fact extends Move>(log: readonly Fact[]): TallyStep<Fact>[] {
  const replaced = new Set(log.map(({ replaces }) => replaces))
  let balance: number | null = null
  return log
    .filter((fact) => !isStale(fact) && !replaced.has(fact.id))
    .map((fact): TallyStep<Fact> => {
      const figures = figuresOf(fact)
      const amount = fact.op === 'change' ? figures.value : null
      const total = fact.op === 'change' ? figures.total : fact.op === 'unset' ? null : figures.value
      const sum: number | null = balance === null || amount === null ? null : withoutFloatDust(balance + amount)
      const falls = sum !== null && sum < 0 && (amount ?? 0) < 0
      // A text that states a balance below zero means it.
      const fault = falls && total !== sum ? 'overdrawn' : sum !== null && (total ?? sum) !== sum ? 'disagrees' : null
      balance = total ?? sum
      return { fact, amount, total, sum, balance, fault }
    })
}
