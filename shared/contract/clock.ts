import { z } from 'zod'
import { asOf } from './bible'
import { stamp } from './memory'
import { id, query } from './method'

const dated = stamp.extend({ title: z.string(), day: z.number() })

const timeline = z.object({
  /** The day on which the last dated chapter ends. */
  today: z.number().nullable(),
  chapters: z.array(z.object({ position: z.int(), day: z.number() })),
  /** The events that have a day, of their own or their chapter's. */
  events: z.array(dated.extend({ flashback: z.boolean(), entities: z.array(z.object({ id, name: z.string() })) })),
  deadlines: z.array(dated.extend({ met: z.boolean() })),
  calendar: z.object({ months: z.array(z.object({ name: z.string(), days: z.int() })), firstDay: z.number() }),
})
export type Timeline = z.infer<typeof timeline>

export const clock = {
  /** The story by its own days. `last` is how many of the latest events to give. */
  'clock.timeline': query(
    asOf.extend({ last: z.int().min(1).default(200) }),
    timeline,
    [],
    ['chapters', 'schemas', 'names', 'facts', 'events'],
  ),
}
