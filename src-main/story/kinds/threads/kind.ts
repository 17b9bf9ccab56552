import { sql } from 'kysely'
import { threadCode } from '@shared/contract/threads'
import type { Kind } from '../kind'
import { file } from './file'
import { proposed } from './proposed'
import { waitsForItself } from './threads'

export const threads: Kind<'threads'> = {
  columns: {
    serial: 'plain',
    title: 'prose',
    note: 'prose',
    payoff: 'prose',
    importance: 'plain',
    entityIds: { ids: 'entities' },
    needs: { ids: 'threads' },
  },
  describe: ({ serial, title }) => `${threadCode(serial)} ${title}`,
  flagged: 'byQuote',
  proposed,
  file,
  orderMatters: null,
  outlivesChapter: null,
  afterUndo: async (tx, { workId, id }) => !(await waitsForItself(tx, workId, id)),
}

/** What happens to a thread after its planting, and the windows in which it is to be paid off. */
export const threadSteps: Kind<'threadSteps'> = {
  columns: {
    threadId: { id: 'threads' },
    step: 'plain',
    note: 'prose',
    dueFromChapterId: 'plain',
    dueFromOffset: 'plain',
    dueToChapterId: 'plain',
    dueToOffset: 'plain',
  },
  describe: ({ threadId, note }, { lineOf, colon }) => [lineOf(threadId), note].filter(Boolean).join(colon),
  flagged: 'byQuote',
  proposed: null,
  file: null,
  orderMatters: { sharing: ['threadId'], when: sql`'closed' IN (a.step, b.step)` },
  outlivesChapter: ({ step }) => step === 'postponed' || step === 'abandoned',
}
