import { stringify } from 'safe-stable-stringify'
import { hashOf, withoutIdTails } from '../store/ids'
import { coveredPart, currentVersion } from './coverage'

/** A hash of rows as they read back, in any copy of their work: the order of keys and null columns make no difference. */
export const digestOf = (rows: object): string =>
  hashOf(withoutIdTails(stringify(rows, (_, value: unknown) => value ?? undefined) ?? ''))

/** The kinds of row that are in no chain, and have a hash of their own. */
export type Unchained = 'decision' | 'auditLine'

export const ownHash = (kind: Unchained, row: { hashVersion: number }): string =>
  digestOf(coveredPart(row.hashVersion, kind, row))

/** Such a row as it is stored: with its time, its hash and that hash's version. */
export function sealed<Row extends object>(kind: Unchained, row: Row) {
  const dated = { ...row, createdAt: new Date().toISOString(), hashVersion: currentVersion }
  return { ...dated, hash: ownHash(kind, dated) }
}
