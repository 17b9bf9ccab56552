import { promisify } from 'node:util'
import { gunzipSync, gzip } from 'node:zlib'
import type { QueryCreator } from 'kysely'
import { hashOf } from '../store/ids'
import type { JsonColumns } from '../store/json-columns'
import type { Tables } from '../store/schema'
import type { Session } from '../store/store'

const compress = promisify(gzip)

/**
 * Begins a statement that also stores each text under its `hashOf`, compressed, unless the work's ledger has it
 * already. So texts and the row that names them take one commit.
 */
export async function keepingTexts(
  { db }: Session,
  workId: string | null,
  texts: readonly string[],
): Promise<QueryCreator<Tables>> {
  const byHash = new Map([...new Set(texts)].map((text) => [hashOf(text), text]))
  // Most of a prompt is there from the calls before it, and looking is quicker than compressing.
  const kept = db
    .selectFrom('ledgerTexts')
    .select('hash')
    .where('workId', workId ? '=' : 'is', workId)
  if (byHash.size > 1)
    for (const { hash } of await kept.where('hash', 'in', [...byHash.keys()]).execute()) byHash.delete(hash)
  if (byHash.size === 0) return db
  const rows = await Promise.all(
    Array.from(byHash, async ([hash, text]) => ({ workId, hash, gzipped: await compress(text) })),
  )
  // Parallel calls insert the same pieces; one order keeps them from deadlocking.
  rows.sort((a, b) => a.hash.localeCompare(b.hash))
  return db.with('kept', (cte) =>
    cte
      .insertInto('ledgerTexts')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing()),
  )
}

export async function readText({ db }: Session, hash: string): Promise<string> {
  const row = await db.selectFrom('ledgerTexts').select('gzipped').where('hash', '=', hash).executeTakeFirstOrThrow()
  return gunzipSync(row.gzipped).toString()
}

/** A call's prompt as it was sent. */
export function readTurns(
  session: Session,
  { turns }: JsonColumns['prompt'],
): Promise<{ role: string; text: string }[]> {
  return Promise.all(
    turns.map(async ({ role, parts }) => ({
      role,
      text: (await Promise.all(parts.map((hash) => readText(session, hash)))).join('\n\n'),
    })),
  )
}
