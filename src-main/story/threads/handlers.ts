import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import { audit } from '../../ledger/audit'
import type { Store, Tx } from '../../store/store'
import { rosterAfter } from '../bible/roster'
import { evidenceFor } from '../evidence'
import { orderOf } from '../manuscript/order'
import { textOf, type ChapterRef } from '../manuscript/texts'
import { workOf } from '../manuscript/works'
import { boardAfter } from './board'
import { addStep, plantThread } from './threads'

async function authorsStamp(tx: Tx, ref: ChapterRef, quote: string | undefined) {
  const { doc } = await textOf(tx, ref)
  return {
    chapterId: ref.chapterId,
    source: 'author' as const,
    evidence: quote ? evidenceFor(blocksOf(doc), quote) : null,
  }
}

export function threadHandlers(store: Store): HandlersOf<'threads'> {
  return {
    async 'threads.board'({ workId, asOf }) {
      const order = await orderOf(store, (await workOf(store, workId)).id)
      return boardAfter(store, workId, asOf ? order.positionOf(asOf) : order.writtenTo)
    },

    'threads.plant': ({ workId, chapterId, quote, dueIn, ...thread }) =>
      store.write(workId, async (tx) => {
        const position = (await orderOf(tx, workId)).positionOf(chapterId)
        const known = await rosterAfter(tx, workId, position)
        const entityIds = known.namedIn([thread.title, thread.note, quote].join('\n')).map(({ id }) => id)
        const due = dueIn && ([position + dueIn[0], position + dueIn[1]] as const)
        const stamp = await authorsStamp(tx, { workId, chapterId }, quote)
        const planted = await plantThread(tx, workId, { ...thread, entityIds, due }, stamp)
        await audit(tx, { workId, actor: 'author', action: 'thread.plant', detail: planted })
        return planted
      }),

    'threads.step': ({ workId, chapterId, quote, ...step }) =>
      store.write(workId, async (tx) => {
        const board = await boardAfter(tx, workId, (await orderOf(tx, workId)).positionOf(chapterId))
        const thread = board.find(({ id }) => id === step.threadId)
        const detail = { id: found(thread, 'thread by this chapter').id }
        await addStep(tx, workId, step, await authorsStamp(tx, { workId, chapterId }, quote))
        await audit(tx, { workId, actor: 'author', action: `thread.${step.kind}`, detail })
      }),
  }
}
