import { stringify } from 'safe-stable-stringify'
import { hashOf, withoutIdTails } from '../store/ids'
import type { Session, Tx } from '../store/store'

/** A hash of rows as they read back, in any copy of their work: the order of keys and null columns make no difference. */
export const digestOf = (rows: object): string =>
  hashOf(withoutIdTails(stringify(rows, (_, value: unknown) => value ?? undefined) ?? ''))

/** A row that is in no chain, with its time and a hash of its own. */
export function sealed<Row extends object>(row: Row): Row & { createdAt: string; hash: string } {
  const dated = { ...row, createdAt: new Date().toISOString() }
  return { ...dated, hash: digestOf(dated) }
}

export function noteChange(session: Session | Tx, workId: string | null): void {
  if ('changed' in session) session.changed('ledger')
  else session.store.emit({ type: 'changed', changes: [{ topic: 'ledger', ...(workId && { workId }) }] })
}
