import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import type { Handlers } from '@shared/contract'
import { blocksOf, plainText } from '@shared/prose/document'
import { rewriteWords, type Replacement } from '@shared/prose/rewrite'
import { sentenceSpans } from '@shared/prose/sentence-spans'
import { sum } from '@shared/sum'
import { audit } from '../../ledger/audit'
import type { JobControl } from '../../store/jobs'
import type { Session, Tx } from '../../store/store'
import { blockHash, quotingMemories, storeProofs } from '../../story/evidence'
import { replaceText } from '../../story/manuscript/editing'
import { bookText, notedTexts, textOf } from '../../story/manuscript/texts'
import { memoryChangedIn, record, rowChanged } from '../../story/stamps'
import { basisOf, digestRows, echoesOf } from '../../story/bible/digests'
import { assertNameFree } from '../../story/bible/entities'
import { indexNewNames, mentionsOf } from '../../story/bible/mentions'
import { rosterOf } from '../../story/bible/roster'
import type { Services } from '../services'
import { asBookJob, inTurn } from './book-job'
import { renameInRecords } from './rename-records'

interface Renaming {
  workId: string
  entityId: string
  name: string
}

/** The old name counts only where it stands for itself, and not inside a longer name. */
async function plan(session: Session, { workId, entityId, name }: Renaming) {
  const roster = await rosterOf(session, workId)
  const old = roster.get(entityId).name
  const find = (text: string): Replacement[] =>
    text.includes(old)
      ? roster.matcher
          .find(text)
          .flatMap((each) => (each.name === old ? { from: each.at, to: each.at + old.length, text: name } : []))
      : []
  const apply = (text: string) =>
    find(text).reduceRight((done, { from, to }) => done.slice(0, from) + name + done.slice(to), text)
  const countIn = (await mentionsOf(session, workId)).weighed([old], (stretch) => find(stretch).length)
  // The mention index leaves out the author's notes.
  const noted = await notedTexts(session, workId)
  const chapters = (await bookText(session, workId)).flatMap(({ chapter, plain }) => {
    const withNotes = noted.get(chapter.id)
    const count = withNotes ? find(withNotes).length : countIn?.(chapter.id)
    return count ? { chapter, text: withNotes ?? plain, count } : []
  })
  return { old, roster, find, apply, chapters }
}

/** The first sentence of a text that the renaming would change, as far as it lies near the name. */
function exampleIn(text: string, { old, find }: Plan): string {
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) {
    const from = Math.max(0, at - 40)
    const around = sentenceSpans(text.slice(from, at + 80)).find(({ to }) => from + to > at)
    const sentence = text.slice(from + (around?.from ?? 0), Math.max(from + (around?.to ?? 0), at + old.length))
    if (find(sentence).length > 0) return sentence
  }
  return ''
}

type Plan = Awaited<ReturnType<typeof plan>>

/** Evidence and digests are renamed with the text, so that a rename puts nothing in doubt. */
async function renameInChapter(tx: Tx, workId: string, chapterId: string, { find, apply }: Plan): Promise<void> {
  const old = await textOf(tx, { workId, chapterId })
  const doc = rewriteWords(old.doc, find)
  const blocks = new Map(blocksOf(doc).map((block) => [block.id, block]))
  const quoting = (await quotingMemories(tx, chapterId)).flatMap((row) => {
    if (!row.evidence) return []
    const block = row.evidence.state === 'intact' ? blocks.get(row.evidence.blockId) : undefined
    const evidence = {
      ...row.evidence,
      quote: apply(row.evidence.quote),
      ...(block && { blockHash: blockHash(block) }),
    }
    return isDeepStrictEqual(evidence, row.evidence) ? [] : { ...row, evidence }
  })
  await storeProofs(tx, quoting)
  const plain = plainText(doc)
  const [before, after] = [basisOf(old.plain), basisOf(plain)]
  for (const { id, basis, text } of await digestRows(tx, chapterId)) {
    const renamed = basis.map((sentence) => after[before.indexOf(sentence)] ?? sentence)
    await tx.db
      .updateTable('digests')
      .set({ basis: JSON.stringify(renamed), echoes: JSON.stringify(echoesOf(apply(text), plain)) })
      .where('id', '=', id)
      .execute()
  }
  await replaceText(tx, old, doc, 'rename')
}

/** Whether text that cannot be rewritten has the old name: a chapter in the trash, or an undecided draft. */
async function outOfReach({ db }: Tx, workId: string, { find }: Plan): Promise<boolean> {
  const trashed = await db
    .selectFrom('chapterTexts as t')
    .innerJoin('chapters as c', 'c.id', 't.chapterId')
    .select('t.plain as text')
    .where('c.workId', '=', workId)
    .where(sql<boolean>`c.trashed ->> 'merged' = 'false'`)
    .execute()
  const drafts = await db
    .selectFrom('candidates')
    .select('text')
    .where((eb) => eb.and({ workId, source: 'model' }))
    .where('state', 'in', ['streaming', 'incomplete', 'draft', 'checking', 'passed', 'rejected'])
    .execute()
  return [...trashed, ...drafts].some(({ text }) => find(text).length > 0)
}

async function rename(tx: Tx, renaming: Renaming, job: JobControl): Promise<void> {
  const { workId, entityId, name } = renaming
  const planned = await plan(tx, renaming)
  assertNameFree(planned.roster, name, entityId)
  const open = planned.chapters.flatMap(({ chapter }) => (chapter.status === 'published' ? [] : chapter.id))
  await inTurn(job, open, (chapterId) => renameInChapter(tx, workId, chapterId, planned))
  memoryChangedIn(tx, open)
  await renameInRecords(tx, workId, planned)
  await tx.db.updateTable('entities').set({ name }).where('id', '=', entityId).execute()
  if (open.length < planned.chapters.length || (await outOfReach(tx, workId, planned)))
    await record(tx, workId, 'aliases', [{ entityId, name: planned.old, stamp: { chapterId: null, source: 'author' } }])
  rowChanged(tx, 'names', entityId)
  await indexNewNames(tx, workId, [name])
  await audit(tx, { workId, actor: 'author', action: 'entity.rename', detail: { entityId, name } })
}

export function renameHandlers(services: Services): Pick<Handlers, 'entities.rename' | 'entities.previewRename'> {
  return {
    async 'entities.previewRename'(renaming) {
      const planned = await plan(services.store, renaming)
      return {
        total: sum(planned.chapters.map(({ count }) => count)),
        chapters: planned.chapters.map(({ chapter: { position, status }, text, count }) => {
          const before = exampleIn(text, planned)
          return { position, count, locked: status === 'published', before, after: planned.apply(before) }
        }),
      }
    },

    'entities.rename': (renaming) =>
      asBookJob(services, { workId: renaming.workId, label: renaming.name }, (tx, job) => rename(tx, renaming, job)),
  }
}
