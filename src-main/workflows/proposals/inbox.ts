import type { Args, HandlersOf } from '@shared/contract'
import type { FiledProposal } from '@shared/contract/proposals'
import { found, FubiError, invalid } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { audited } from '../../ledger/audited'
import { recordDecision, recordRuling } from '../../ledger/decisions'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory, textOf } from '../../story/manuscript/texts'
import { workOf } from '../../story/manuscript/works'
import type { Services } from '../services'
import { chaptersWaiting, confirmLowRisk, isStaleIn, reweigh } from './confirm-many'
import { presentProposal, type ProposalRow } from './proposals'
import { remember } from './writer'
import { checkConflicts } from './conflicts'
import { waitingOf } from './waiting'

const proposalsIn = ({ db }: Session, workId: string) =>
  db.selectFrom('proposals').selectAll().where('workId', '=', workId)

async function pending(tx: Tx, { workId, chapterId, proposalIds }: Args<'proposals.confirm'>) {
  const rows = await proposalsIn(tx, workId)
    .where('chapterId', '=', chapterId)
    .where('id', 'in', proposalIds)
    .orderBy('id')
    .execute()
  found(rows.length === new Set(proposalIds).size ? rows : null, 'proposal')
  const decided = rows.find(({ state }) => state !== 'pending')
  if (decided) throw new FubiError('already_decided', `This proposal is already ${decided.state}.`)
  tx.changed('review', chapterId)
  return rows
}

async function filed(session: Session, workId: string, rows: readonly ProposalRow[]): Promise<FiledProposal[]> {
  const order = await orderOf(session, workId)
  const inBook = await checkConflicts(
    session,
    rows.filter(({ chapterId }) => order.has(chapterId)),
  )
  const waiting = inBook.filter(({ state }) => state === 'pending').map(({ chapterId }) => chapterId)
  const texts = await textsInMemory(session, workId, [...new Set(waiting)])
  return inBook.map((row) => ({
    ...presentProposal(row),
    chapterId: row.chapterId,
    position: order.positionOf(row.chapterId),
    stale: row.state === 'pending' && isStaleIn(texts, row),
    reworded: row.originalQuote !== null,
  }))
}

/** A death that is turned down no longer stands against what the living did afterwards. */
export async function decline(tx: Tx, workId: string, declined: readonly ProposalRow[]): Promise<void> {
  if (declined.length === 0) return
  const ids = declined.map(({ id }) => id)
  await tx.db.updateTable('proposals').set({ tick: false, state: 'declined' }).where('id', 'in', ids).execute()
  for (const { chapterId } of declined) tx.changed('review', chapterId)
  const waiting = await waitingOf(tx, workId)
  const names = declined.flatMap(
    ({ change, risk }) => (risk === 'high' && change.kind === 'fact' && change.entity) || [],
  )
  const grave = [...new Set(names)].flatMap((name) => waiting.about(name)).filter(({ risk }) => risk === 'high')
  await reweigh(tx, grave)
}

const needsLook = ({ risk }: ProposalRow): boolean => risk !== 'low'

export function inboxHandlers({ store, jobs }: Services): HandlersOf<'proposals'> {
  async function waitingByChapter(workId: string): Promise<(readonly ProposalRow[])[]> {
    const { byChapter } = await waitingOf(store, workId)
    return (await chaptersWaiting(store, { workId })).map((id) => byChapter.get(id) ?? [])
  }

  return {
    async 'proposals.waiting'({ workId }) {
      const counts = { low: 0, toLookAt: 0 }
      for (const rows of await waitingByChapter(workId))
        for (const row of rows) counts[needsLook(row) ? 'toLookAt' : 'low']++
      return counts
    },

    async 'proposals.inbox'({ workId, chapters, toLookAt }) {
      const lists = (await waitingByChapter(workId)).map((rows) => (toLookAt ? rows.filter(needsLook) : rows))
      return filed(
        store,
        workId,
        lists
          .filter(({ length }) => length > 0)
          .slice(0, chapters)
          .flat(),
      )
    },

    'proposals.archive': async ({ workId, limit }) =>
      filed(
        store,
        workId,
        await proposalsIn(store, workId).where('state', '<>', 'pending').orderBy('id', 'desc').limit(limit).execute(),
      ),

    'proposals.tick': ({ ticked, proposalId, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        await pending(tx, { ...ref, proposalIds: [proposalId] })
        await tx.db.updateTable('proposals').set({ tick: ticked }).where('id', '=', proposalId).execute()
      }),

    'proposals.confirm': (args) =>
      store.write(args.workId, async (tx) => {
        const { workId, chapterId } = args
        const waiting = new Set((await waitingOf(tx, workId)).byChapter.get(chapterId)?.map(({ id }) => id))
        const rows = await checkConflicts(tx, await pending(tx, args))
        if (!rows.every(({ id }) => waiting.has(id))) throw invalid('not_accepted', 'Accept the chapter first.')
        const text = await textOf(tx, args)
        for (const [id, own] of groupBy(rows, ({ candidateId, runId }) => candidateId ?? runId ?? '')) {
          const decisionId = own[0]?.candidateId
            ? await recordDecision(tx, 'confirm', { ...args, id })
            : await recordRuling(tx, 'confirm', { workId, chapterId, subjectId: id })
          await remember(tx, text, own, decisionId)
        }
      }),

    'proposals.confirmLowRisk': async (range) =>
      jobs.run({ kind: 'remember', label: (await workOf(store, range.workId)).title }, async ({ progress }) => ({
        confirmed: await confirmLowRisk(store, range, progress),
      })),

    'proposals.decline': audited(store, 'proposal.decline', async (tx, args) =>
      decline(tx, args.workId, await pending(tx, args)),
    ),
  }
}
