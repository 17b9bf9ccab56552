import { z } from 'zod'
import { asOf, since } from './bible'
import { stamp } from './memory'
import { command, done, id, inWork, name, query } from './method'

/** Someone who knows a secret, or with `instead` believes that in its place. */
const belief = stamp.extend({ entityId: id, name: z.string(), instead: z.string().nullable() })

const secret = z.object({ secret: z.string(), beliefs: z.array(belief) })
export type Secret = z.infer<typeof secret>

export const secrets = {
  /** The secrets so far, the oldest first, each with what each person last came to believe. */
  'secrets.list': query(asOf, z.array(secret), [], ['chapters', 'names', 'beliefs']),
  /** With `beliefId`, this takes the place of that belief. */
  'secrets.record': command(
    inWork.extend({
      secret: name,
      entityId: id,
      instead: name.nullable().default(null),
      since,
      beliefId: id.optional(),
    }),
    done,
  ),
  /** Rewords a secret, which joins it to any that has those words. With null, it is removed. */
  'secrets.reword': command(inWork.extend({ secret: z.string(), words: name.nullable() }), done),
}
