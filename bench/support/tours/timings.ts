import { clientOf, type MethodName } from '@shared/contract'
import { groupBy } from '@shared/group-by'
import type { Bench } from '../bench'
import { median } from '../measure'
import type { Model } from '../model'
import type { Tour } from './visit'

export interface Timing {
  method: MethodName
  /** In the smaller work and in the larger. */
  times: [number, number]
  /** In the larger, the first time. */
  first: number
  /** Whether it was asked about a work. If not, both times are those of the whole library. */
  ofWork: boolean
}

/** One place in a tour that calls a method, and its times by work and by round. */
interface Stop {
  method: MethodName
  ofWork: boolean
  times: [number[], number[]]
}

export const targetMs = 50

export const meetsTarget = ({ times: [, large] }: Timing): boolean => large <= targetMs

/**
 * Takes each tour in each work, by turns. A method's time is the median at the stop where it is worst, without the
 * first of several rounds. The slowest comes first.
 */
export async function timeTours(bench: Bench, model: Model, tours: Record<string, Tour>, rounds: number) {
  const stops = new Map<string, Stop>()
  for (let round = 0; round < rounds; round++) {
    for (const [name, tour] of Object.entries(tours)) {
      for (const [size, { workId, chapterId, chapters }] of (await bench.works()).entries()) {
        const called: string[] = []
        const call = clientOf({
          async call(method, input) {
            const key = `${name} ${method} ${called.filter((each) => each === method).length}`
            called.push(method)
            const ofWork = JSON.stringify(input).includes('"workId"') || name === 'bulk'
            const stop = stops.get(key) ?? { method: method as MethodName, ofWork, times: [[], []] }
            stops.set(key, stop)
            const started = performance.now()
            const reply = await bench.app.call(method, input)
            stop.times[size]?.push(performance.now() - started)
            if ('error' in reply) throw new Error(`${method}, in the tour "${name}": ${reply.error.message}`)
            return reply
          },
        })
        const fresh = (model.newcomer = `来客${Object.keys(tours).indexOf(name)}之${round}之${size}号`)
        const places = { work: { workId }, last: { workId, chapterId }, chapters, folder: bench.folder }
        await tour({ call, untimed: bench.call, fresh, model, ...places })
      }
    }
  }
  const warm = (times: number[]) => median(times.length > 1 ? times.slice(1) : times)
  const timings = Array.from(stops.values(), ({ times: [small, large], ...stop }): Timing => ({
    ...stop,
    times: [warm(small), warm(large)],
    first: large[0] ?? NaN,
  })).sort((a, b) => b.times[1] - a.times[1])
  return Array.from(groupBy(timings, ({ method }) => method).values()).flatMap((each) =>
    each.slice(0, 1).map((worst) => ({ ...worst, first: Math.max(...each.map(({ first }) => first)) })),
  )
}
