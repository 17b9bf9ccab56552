import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import type { Version } from '@shared/contract/chapters'
import { FubiError } from '@shared/errors'
import { blocksOf, type Doc } from '@shared/prose/document'
import type { Session, Tx } from '../../store/store'
import { recheckDigests } from '../bible/digests'
import { indexMentions } from '../bible/mentions'
import { recheckEvidence } from '../evidence'
import { setStatus } from './chapters'
import { orderOf } from './order'
import { prepareText } from './prepared-text'
import { textOf, type ChapterRef, type StoredText } from './texts'
import { keepVersion, latestVersion } from './versions'
import { workOf } from './works'

const typingVersionIntervalMs = 5 * 60_000
/** A save that removes this many characters is a bulk change, and the text before it is kept. */
const bulkDeletion = 200

export async function assertUnlocked(session: Session, { workId, chapterId }: ChapterRef): Promise<void> {
  if ((await orderOf(session, workId)).get(chapterId).status !== 'published') return
  throw new FubiError('chapter_locked', 'This chapter is published, and locked against changes.')
}

/** The one way that a chapter's text changes. All that is derived from the text follows in the same transaction. */
async function writeText(tx: Tx, old: StoredText, doc: Doc): Promise<StoredText & { length: number }> {
  const { workId, chapterId } = old
  await assertUnlocked(tx, old)
  const { docJson, plain, hash, length } = prepareText(doc, (await workOf(tx, workId)).language)
  const revision = old.revision + 1
  await tx.db
    .updateTable('chapterTexts')
    .set({ revision, doc: docJson, plain, hash })
    .where('chapterId', '=', chapterId)
    .execute()
  await tx.db
    .updateTable('chapters')
    .set({ length, updatedAt: sql`now()` })
    .where('id', '=', chapterId)
    .execute()
  tx.changed('text', chapterId)

  const { status } = (await orderOf(tx, workId)).get(chapterId)
  if (status === 'planned' && plain) await setStatus(tx, chapterId, 'writing')
  if (status !== 'planned' && !plain) await setStatus(tx, chapterId, 'planned')
  await indexMentions(tx, workId, new Map([[chapterId, plain]]))
  await recheckEvidence(tx, chapterId, blocksOf(doc))
  await recheckDigests(tx, chapterId, plain)
  return { workId, chapterId, revision, doc, plain, hash, length }
}

async function keepBeforeReplacing(tx: Tx, old: StoredText): Promise<void> {
  if (old.plain && (await latestVersion(tx, old.chapterId))?.revision !== old.revision) {
    await keepVersion(tx, old, 'replaced')
  }
}

/** Replaces the whole text. What was there, and what comes, are each kept as a version. */
export async function replaceText(
  tx: Tx,
  old: StoredText,
  doc: Doc,
  reason: Exclude<Version['reason'], 'typing' | 'replaced' | 'conflict'>,
  decisionId?: string,
): Promise<StoredText> {
  await keepBeforeReplacing(tx, old)
  const written = await writeText(tx, old, doc)
  await keepVersion(tx, written, reason, decisionId)
  tx.changed('chapters', old.chapterId)
  return written
}

/** Saves what the author typed. When the text has moved past `baseRevision`, both are kept. */
export async function saveTyping(
  tx: Tx,
  { baseRevision, doc, ...ref }: ChapterRef & { baseRevision: number; doc: Doc },
): Promise<Output<'chapters.save'>> {
  const old = await textOf(tx, ref)
  const { language } = await workOf(tx, ref.workId)
  const incoming = prepareText(doc, language)
  // The same text again, as when a reply was lost and the save is repeated.
  if (incoming.docJson === JSON.stringify(old.doc))
    return { saved: true, revision: old.revision, length: incoming.length }
  if (old.revision !== baseRevision) {
    await keepVersion(tx, { ...ref, revision: null, doc }, 'conflict')
    return { saved: false, revision: old.revision, length: prepareText(old.doc, language).length }
  }

  const bulk = old.plain.length - incoming.plain.length >= Math.min(bulkDeletion, old.plain.length)
  if (bulk) await keepBeforeReplacing(tx, old)
  const written = await writeText(tx, old, doc)
  const latest = await latestVersion(tx, ref.chapterId)
  const due = !latest || Math.abs(Date.now() - Date.parse(latest.createdAt)) > typingVersionIntervalMs
  if (due && written.plain) await keepVersion(tx, written, 'typing')
  return { saved: true, revision: written.revision, length: written.length }
}
