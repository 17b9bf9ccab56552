import { z } from 'zod'
import { asOf, since } from './bible'
import { stamp } from './memory'
import { command, done, id, inWork, line, name, paragraphs, query } from './method'

export const figure = z.number().min(-1e14).max(1e14).nullable()

const step = stamp.extend({
  amount: figure,
  /** The balance that the text states here. */
  total: figure,
  /** What the steps so far add up to. */
  sum: figure,
  balance: figure,
  fault: z.enum(['disagrees', 'overdrawn']).nullable(),
})

const counter = z.object({ field: z.string(), label: z.string(), unit: z.string(), steps: z.array(step) })
export type Counter = z.infer<typeof counter>

export const counters = {
  /** An entry's counters, each with its steps so far. A null balance is unknown. */
  'counters.list': query(
    asOf.extend({ entityId: id }),
    z.array(counter),
    [],
    ['chapters', 'schemas', 'names', 'facts'],
  ),
  /**
   * Moves a counter by `amount`, states its `total`, or both; with neither, it is unknown from there on. A counter that
   * the entry's type lacks is added. With `factId`, this takes the place of that step.
   */
  'counters.record': command(
    inWork.extend({
      entityId: id,
      name,
      unit: line.default(''),
      amount: figure.default(null),
      total: figure.default(null),
      since,
      quote: paragraphs.optional(),
      factId: id.optional(),
    }),
    done,
  ),
}
