import type { Updateable } from 'kysely'
import type { Args } from '@shared/contract'
import { briefLines, type ChapterBrief } from '@shared/contract/briefs'
import { newId } from '../store/ids'
import type { Tables } from '../store/schema'
import type { Session, Tx } from '../store/store'
import { orderOf } from './manuscript/order'
import { keepFieldLosses } from './manuscript/removals'
import { workOf } from './manuscript/works'

const blank: ChapterBrief = { length: null, viewpoint: '', tense: '', hook: '', withhold: '', stopAt: '' }

/** A chapter's own brief, and the work's. */
async function storedBriefs({ db }: Session, workId: string, chapterId: string | null) {
  const rows = await db
    .selectFrom('briefs')
    .select(['chapterId', 'length', ...briefLines])
    .where((eb) => eb('workId', '=', workId).and(eb('chapterId', 'is', null).or('chapterId', '=', chapterId)))
    .execute()
  const briefs = new Map<string | null, ChapterBrief>(rows.map(({ chapterId, ...brief }) => [chapterId, brief]))
  return { own: briefs.get(chapterId) ?? blank, ofWork: briefs.get(null) ?? blank }
}

export async function briefsOf(session: Session, workId: string, chapterId: string | undefined) {
  const { chapterLength } = await workOf(session, workId)
  const { own, ofWork } = await storedBriefs(session, workId, chapterId ?? null)
  return { own: chapterId ? own : blank, defaults: { ...ofWork, length: chapterLength } }
}

/** The lengths that these chapters' own briefs set. */
export async function ownLengthsOf({ db }: Session, workId: string, chapterIds: readonly string[]) {
  const rows = db.selectFrom('briefs').select(['chapterId', 'length']).where('workId', '=', workId)
  return new Map((await rows.where('chapterId', 'in', chapterIds).execute()).map((row) => [row.chapterId, row.length]))
}

export const bothSecrets = (a: string, b: string): string => [...new Set([a, b])].filter(Boolean).join('\n')

/** The brief that holds for a chapter. */
export async function briefOf(session: Session, workId: string, chapterId: string | undefined) {
  const { own, defaults } = await briefsOf(session, workId, chapterId)
  const brief = { ...defaults, length: own.length ?? defaults.length }
  for (const line of briefLines) brief[line] = own[line] || defaults[line]
  return { ...brief, withhold: bothSecrets(defaults.withhold, own.withhold) }
}
export type BriefInForce = Awaited<ReturnType<typeof briefOf>>

export async function putBrief(
  tx: Tx,
  workId: string,
  chapterId: string | null,
  values: Omit<Updateable<Tables['briefs']>, 'id' | 'workId' | 'chapterId'>,
): Promise<void> {
  const { own: old } = await storedBriefs(tx, workId, chapterId)
  for (const part of briefLines) {
    const text = values[part]
    if (text !== undefined)
      await keepFieldLosses(tx, { workId, chapterId: chapterId ?? undefined, part }, old[part], text)
  }
  await tx.db
    .insertInto('briefs')
    .values({ id: newId('brief'), workId, chapterId, ...values })
    .onConflict((conflict) => conflict.columns(['workId', 'chapterId']).doUpdateSet({ chapterId, ...values }))
    .execute()
}

export async function setBrief(tx: Tx, { workId, chapterId, ...values }: Args<'briefs.set'>): Promise<void> {
  await workOf(tx, workId)
  if (chapterId) return putBrief(tx, workId, (await orderOf(tx, workId)).get(chapterId).id, values)
  const { length, ...lines } = values
  await putBrief(tx, workId, null, lines)
  if (!length) return
  await tx.db.updateTable('works').set({ chapterLength: length }).where('id', '=', workId).execute()
}
