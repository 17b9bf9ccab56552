import { sql } from 'kysely'
import type { Output } from '@shared/contract'
import type { Version } from '@shared/contract/chapters'
import { FubiError } from '@shared/errors'
import { blocksOf, fullText, type Doc } from '@shared/prose/document'
import { keepingNotes } from '@shared/prose/rewrite'
import type { Session, Tx } from '../../store/store'
import { recheckDigests } from '../bible/digests'
import { indexMentions } from '../bible/mentions'
import { recheckEvidence } from '../evidence'
import { setStatus } from './chapters'
import { orderOf } from './order'
import { countOutput, type OutputKind } from './output'
import { lengthOf, prepareText, type PreparedText } from './prepared-text'
import { textOf, type ChapterRef, type StoredText } from './texts'
import { keepVersion, latestVersion } from './versions'
import { workOf } from './works'

const typingVersionIntervalMs = 5 * 60_000
/** A save that removes this many characters is a bulk change, and the text before it is kept. */
const bulkDeletion = 200

type Reason = Exclude<Version['reason'], 'typing' | 'replaced' | 'conflict' | 'snapshot'>

/** The changes that count as a day's output. The others move text about, or bring it in from a file. */
const outputBy: Partial<Record<Reason, OutputKind>> = {
  set: 'written',
  restore: 'written',
  take: 'generated',
  accept: 'generated',
  undo: 'generated',
}

/** These write a story that knows nothing of the author's notes. */
const blindToNotes: readonly Reason[] = ['set', 'take', 'accept', 'import', 'undo']

export async function assertUnlocked(session: Session, { workId, chapterId }: ChapterRef): Promise<void> {
  if ((await orderOf(session, workId)).get(chapterId).status !== 'published') return
  throw new FubiError('chapter_locked', 'This chapter is published, and locked against changes.')
}

/** The one way that a chapter's text changes. All that is derived from the text follows in the same transaction. */
export async function writeText(
  tx: Tx,
  old: StoredText,
  doc: Doc,
  output?: OutputKind,
  prepared?: PreparedText,
): Promise<StoredText & { length: number }> {
  const { workId, chapterId } = old
  await assertUnlocked(tx, old)
  const { language } = await workOf(tx, workId)
  const { docJson, length, ...derived } = prepared ?? prepareText(doc, language)
  const { plain, hash } = derived
  const revision = old.revision + 1
  await tx.db
    .updateTable('chapterTexts')
    .set({ revision, doc: docJson, ...derived })
    .where('chapterId', '=', chapterId)
    .execute()
  await tx.db
    .updateTable('chapters')
    .set({ length, updatedAt: sql`now()` })
    .where('id', '=', chapterId)
    .execute()
  tx.changed('text', chapterId)
  if (output) await countOutput(tx, workId, output, length - lengthOf(old.plain, language))

  const { status } = (await orderOf(tx, workId)).get(chapterId)
  if (status === 'planned' && plain) await setStatus(tx, chapterId, 'writing')
  if (status !== 'planned' && !plain) await setStatus(tx, chapterId, 'planned')
  await indexMentions(tx, workId, new Map([[chapterId, plain]]))
  await recheckEvidence(tx, chapterId, blocksOf(doc))
  await recheckDigests(tx, chapterId, plain)
  return { workId, chapterId, revision, doc, plain, hash, length }
}

/** Returns the version that holds the text, unless there is no text to keep. */
export async function keepBeforeReplacing(tx: Tx, old: StoredText): Promise<string | undefined> {
  if (!old.plain && !fullText(old.doc)) return undefined
  const latest = await latestVersion(tx, old.chapterId)
  return latest?.revision === old.revision ? latest.id : keepVersion(tx, old, 'replaced')
}

/** Replaces the whole text. What was there, and what comes, are each kept as a version. */
export async function replaceText(
  tx: Tx,
  old: StoredText,
  doc: Doc,
  reason: Reason,
  decisionId?: string,
): Promise<StoredText> {
  await keepBeforeReplacing(tx, old)
  const written = await writeText(
    tx,
    old,
    blindToNotes.includes(reason) ? keepingNotes(old.doc, doc) : doc,
    outputBy[reason],
  )
  await keepVersion(tx, written, reason, decisionId)
  tx.changed('chapters', old.chapterId)
  return written
}

/** Saves what the author typed. When the text has moved past `baseRevision`, both are kept. */
export async function saveTyping(
  tx: Tx,
  { baseRevision, doc, bulk = false, ...ref }: ChapterRef & { baseRevision: number; doc: Doc; bulk?: boolean },
): Promise<Output<'chapters.save'>> {
  const old = await textOf(tx, ref)
  const { language } = await workOf(tx, ref.workId)
  const incoming = prepareText(doc, language)
  // The same text again, as when a reply was lost and the save is repeated.
  if (incoming.docJson === JSON.stringify(old.doc))
    return { saved: true, revision: old.revision, length: incoming.length }
  if (old.revision !== baseRevision) {
    await keepVersion(tx, { ...ref, revision: null, doc }, 'conflict')
    return { saved: false, revision: old.revision, length: lengthOf(old.plain, language) }
  }

  const [before, after] = [fullText(old.doc).length, (incoming.noted ?? incoming.plain).length]
  if (bulk || before - after >= Math.min(bulkDeletion, before)) await keepBeforeReplacing(tx, old)
  const written = await writeText(tx, old, doc, 'written', incoming)
  const latest = await latestVersion(tx, ref.chapterId)
  const due = !latest || Math.abs(Date.now() - Date.parse(latest.createdAt)) > typingVersionIntervalMs
  if (due && after > 0) await keepVersion(tx, written, 'typing')
  return { saved: true, revision: written.revision, length: written.length }
}
