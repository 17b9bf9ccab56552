import type { Store, Tx } from '../store/store'
import { audit } from './audit'

/** A handler for one of the author's changes to a work: a transaction, and a line in the audit log. */
export function audited<Args extends { workId: string }, Result>(
  store: Store,
  action: string,
  change: (tx: Tx, args: Args) => Promise<Result>,
): (args: Args) => Promise<Result> {
  return (args) =>
    store.write(args.workId, async (tx) => {
      const result = await change(tx, args)
      const { workId, ...detail } = args
      await audit(tx, { workId, actor: 'author', action, detail })
      return result
    })
}
