import { gunzipSync, gzipSync } from 'node:zlib'
import { hashOf } from '../store/ids'
import type { JsonColumns } from '../store/json-columns'
import type { Session } from '../store/store'

/** Stores each text under its `hashOf`, compressed, unless the work's ledger has it already. */
export async function keepTexts({ db }: Session, workId: string | null, texts: readonly string[]): Promise<void> {
  const rows = [...new Set(texts)].map((text) => ({ workId, hash: hashOf(text), gzipped: gzipSync(text) }))
  // Parallel calls insert the same pieces; one order keeps them from deadlocking.
  rows.sort((a, b) => a.hash.localeCompare(b.hash))
  await db
    .insertInto('ledgerTexts')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute()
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
