import type { Bench } from './bench'

export interface Table {
  title: string
  columns: string[]
  rows: (string | number)[][]
}

/** The default export of each file in `bench/suites`. */
export type Suite = (bench: Bench) => Promise<Table[]>

export async function time(work: () => unknown): Promise<number> {
  const started = performance.now()
  await work()
  return performance.now() - started
}

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN

/** The median time of `work` on each subject. They take turns, so that a busy moment costs them alike. */
export async function medianTimes<Subject>(
  subjects: readonly Subject[],
  work: (subject: Subject, round: number) => unknown,
  rounds = 21,
): Promise<number[]> {
  const times = subjects.map(() => Array<number>())
  for (let round = 0; round <= rounds; round++) {
    for (const [at, subject] of subjects.entries()) times[at]?.push(await time(() => work(subject, round)))
  }
  return times.map((each) => median(each.slice(1)))
}

export const ms = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`
export const ratio = (value: number, baseline: number): string => `${(value / baseline).toFixed(2)}×`

export const sizeColumns = ['300 chapters', '3,000 chapters', 'Ratio']
export const sizeCells = ([small = NaN, large = NaN]: readonly number[]): string[] => [
  ms(small),
  ms(large),
  ratio(large, small),
]
