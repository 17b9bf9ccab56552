import { sql, type Selectable } from 'kysely'
import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { originShares, plainText, type Doc } from '@shared/prose/document'
import { docOfBlocks } from '@shared/prose/rewrite'
import { recordDecision } from '../../ledger/decisions'
import type { Tables } from '../../store/schema'
import type { Session, Store, Tx } from '../../store/store'
import { describeMemories } from '../../story/bible/describe'
import { setStatus } from '../../story/manuscript/chapters'
import { assertUnlocked, replaceText } from '../../story/manuscript/editing'
import { orderOf } from '../../story/manuscript/order'
import { textOf } from '../../story/manuscript/texts'
import { docOfVersion } from '../../story/manuscript/versions'
import { setRetracted } from '../../story/memory/stamps'
import { move } from '../../story/candidates/candidates'
import { nextUses, ownerKinds, usesOf } from '../../story/bible/dependents'

type Accept = Selectable<Tables['accepts']>

/** The accept's text, wherever it now is: the blocks that it wrote, and those that were later cut out of them. */
async function textOfAccept(session: Session, { workId, decisionId, candidateId, chapterIds, replaced }: Accept) {
  if (!replaced) return null
  const order = await orderOf(session, workId)
  const version = await session.db
    .selectFrom('versions')
    .select('id')
    .where('decisionId', '=', decisionId)
    .executeTakeFirstOrThrow()
  const accepted = await docOfVersion(session, version.id)
  const written = new Set(accepted.content.map(({ attrs }) => attrs.id))
  function isOurs(block: Doc['content'][number]): boolean {
    const shares = originShares(docOfBlocks([block]), 'zh')
    return (
      written.has(block.attrs.id) || (shares.length > 0 && shares.every((share) => share.candidateId === candidateId))
    )
  }
  const chapters = chapterIds.filter((id) => order.has(id)).sort((a, b) => order.positionOf(a) - order.positionOf(b))
  const texts = await Promise.all(chapters.map((chapterId) => textOf(session, { workId, chapterId })))
  return { accepted, replaced, isOurs, texts }
}

/** The memory that the accept wrote, and what was confirmed from it since. What other memory rests on stays. */
async function memoryOfAccept(session: Session, { workId, candidateId, chapterIds }: Accept) {
  const order = await orderOf(session, workId)
  const decisions = await session.db
    .selectFrom('decisions')
    .select('id')
    .where((eb) => eb.and({ workId, candidateId }))
    .execute()
  const decisionIds = decisions.map(({ id }) => id)
  const rows = await session.db
    .selectFrom('memories')
    .select(['id', 'kind'])
    .where('decisionId', 'in', decisionIds)
    .where('retractedAt', 'is', null)
    .orderBy('seq')
    .execute()
  const idsOf = (...kinds: string[]) => rows.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id)
  const uses = await usesOf(session, workId, order, idsOf(...ownerKinds))
  const last = Math.max(0, ...chapterIds.filter((id) => order.has(id)).map((id) => order.positionOf(id)))
  const kept = new Set([
    ...uses.filter(({ decisionId }) => !decisionIds.includes(decisionId ?? '')).map(({ ownerId }) => ownerId),
    ...(await nextUses(session, workId, order, idsOf('entities'), last)).keys(),
  ])
  return { retracted: rows.map(({ id }) => id).filter((id) => !kept.has(id)), kept: [...kept] }
}

async function undo(tx: Tx, accept: Accept): Promise<void> {
  const { workId, candidateId, chapterIds, wasAccepted } = accept
  const candidate = await tx.db
    .selectFrom('candidates')
    .selectAll()
    .where('id', '=', candidateId)
    .executeTakeFirstOrThrow()
  await move(tx, candidate, 'undone')
  await setRetracted(tx, workId, (await memoryOfAccept(tx, accept)).retracted, true)
  await recordDecision(tx, 'undo', candidate)

  const text = await textOfAccept(tx, accept)
  const present = new Set(text?.texts.flatMap(({ doc }) => doc.content.map(({ attrs }) => attrs.id)))
  const toPutBack =
    text && plainText(text.replaced) ? text.replaced.content.filter(({ attrs }) => !present.has(attrs.id)) : []
  for (const current of text?.texts ?? []) {
    const blocks = current.doc.content
    const first = Math.max(
      0,
      blocks.findIndex((block) => text?.isOurs(block)),
    )
    const rest = blocks.slice(first).filter((block) => !text?.isOurs(block))
    await replaceText(tx, current, docOfBlocks([...blocks.slice(0, first), ...toPutBack.splice(0), ...rest]), 'undo')
  }

  const order = await orderOf(tx, workId)
  for (const chapterId of chapterIds.filter((id) => order.has(id))) {
    await assertUnlocked(tx, { workId, chapterId })
    if (!wasAccepted && order.get(chapterId).status === 'accepted') await setStatus(tx, chapterId, 'writing')
  }
  // Where the text stays, its proposals wait again, so that a second accept costs nothing.
  await tx.db
    .updateTable('proposals')
    .set({ state: text ? 'expired' : 'pending', decisionId: null })
    .where('candidateId', '=', candidateId)
    .where('state', 'in', ['confirmed', 'pending'])
    .execute()
}

export function undoHandlers(store: Store): HandlersOf<'accepts'> {
  return {
    async 'accepts.preview'({ workId, chapterId }) {
      const accept = await store.db
        .selectFrom('accepts as a')
        .innerJoin('candidates as c', 'c.id', 'a.candidateId')
        .selectAll('a')
        .where('a.workId', '=', workId)
        .where(sql<boolean>`${chapterId} = ANY (a.chapter_ids)`)
        .where('c.state', '<>', 'undone')
        .orderBy('a.decisionId', 'desc')
        .limit(1)
        .executeTakeFirst()
      if (!accept) return null
      const text = await textOfAccept(store, accept)
      const now = text?.texts.flatMap(({ doc }) => doc.content.filter(text.isOurs)) ?? []
      const { retracted, kept } = await memoryOfAccept(store, accept)
      return {
        decisionId: accept.decisionId,
        text: text && { accepted: plainText(text.accepted), now: plainText(docOfBlocks(now)) },
        retracted: await describeMemories(store, workId, retracted),
        kept: await describeMemories(store, workId, kept),
      }
    },

    'accepts.undo': ({ workId, decisionId }) =>
      store.write(workId, async (tx) => {
        const accept = await tx.db
          .selectFrom('accepts')
          .selectAll()
          .where((eb) => eb.and({ workId, decisionId }))
          .executeTakeFirst()
        await undo(tx, found(accept, 'accept'))
      }),
  }
}
