import type { HandlersOf } from '@shared/contract'
import { sentencesOf } from '@shared/prose/sentences'
import { cachedPerWork } from '../../store/cache'
import { hashOf } from '../../store/ids'
import type { Session, Store, Tx } from '../../store/store'
import { authorsStamp } from '../evidence'
import { orderOf } from '../manuscript/order'
import { textOf, type StoredText } from '../manuscript/texts'
import { record, showStamp, type Row, type Stamp } from '../stamps'

type DigestState = Row<'digests'>['state']

export const basisOf = (plain: string): string[] => sentencesOf(plain).map((sentence) => hashOf(sentence).slice(0, 6))

/** A slight change leaves a digest alone, a larger one flags it, and it is not sent for a text that is mostly another. */
function stateAgainst(basis: readonly string[], now: readonly string[]): DigestState {
  const present = new Set(now)
  const most = Math.max(basis.length, now.length)
  const changed = most - basis.filter((sentence) => present.has(sentence)).length
  return changed > most * 0.6 ? 'stale' : changed > most * 0.1 ? 'check' : 'intact'
}

/** `basis` is that of the text which it sums up, if that is not the chapter's whole text. */
export async function addDigest(
  tx: Tx,
  { workId, chapterId, plain }: StoredText,
  text: string,
  stamp: Stamp,
  basis?: string[],
): Promise<void> {
  const now = basisOf(plain)
  const digest = { text, basis: JSON.stringify(basis ?? now), state: stateAgainst(basis ?? now, now) }
  await record(tx, workId, 'digests', [{ ...digest, stamp: { ...stamp, chapterId } }])
}

export const digestRows = ({ db }: Session, chapterId: string): Promise<Row<'digests'>[]> =>
  db
    .selectFrom('digests')
    .selectAll()
    .where('chapterId', '=', chapterId)
    .where('retractedAt', 'is', null)
    .orderBy('seq')
    .execute()

/** Holds a chapter's digests, older ones too, against its new text. */
export async function recheckDigests(tx: Tx, chapterId: string, plain: string): Promise<void> {
  const rows = await digestRows(tx, chapterId)
  const now = rows.length > 0 ? basisOf(plain) : []
  for (const { id, basis, state: was } of rows) {
    const state = stateAgainst(basis, now)
    if (state === was) continue
    await tx.db.updateTable('digests').set({ state }).where('id', '=', id).execute()
    tx.changed('digests', chapterId)
  }
}

export type Digest = Pick<Row<'digests'>, 'id' | 'text' | 'state'>

async function readDigests(
  { db }: Session,
  workId: string,
  chapterIds?: string[],
): Promise<Map<string, Digest | undefined>> {
  const all = db.selectFrom('digests').select(['id', 'chapterId', 'text', 'state']).where('workId', '=', workId)
  const rows = await (chapterIds ? all.where('chapterId', 'in', chapterIds) : all)
    .where('retractedAt', 'is', null)
    .orderBy('seq')
    .execute()
  const digests = new Map<string, Digest | undefined>(chapterIds?.map((id) => [id, undefined]))
  for (const row of rows) digests.set(row.chapterId ?? '', row)
  return digests
}

/** Each chapter's newest digest. */
export const digestsOf = cachedPerWork<ReadonlyMap<string, Digest | undefined>>(
  ['digests'],
  readDigests,
  async (session, workId, old, chapterIds) => new Map([...old, ...(await readDigests(session, workId, chapterIds))]),
)

export function digestHandlers(store: Store): HandlersOf<'digests'> {
  return {
    async 'digests.get'({ workId, chapterId }) {
      const order = await orderOf(store, workId)
      const row = (await digestRows(store, order.get(chapterId).id)).at(-1)
      return row ? { ...showStamp(order, row), state: row.state, text: row.text } : null
    },
    'digests.set': ({ text, ...ref }) =>
      store.write(ref.workId, async (tx) =>
        addDigest(tx, await textOf(tx, ref), text, await authorsStamp(tx, ref.workId, ref.chapterId)),
      ),
  }
}
