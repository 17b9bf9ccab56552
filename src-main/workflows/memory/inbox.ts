import type { Args, HandlersOf } from '@shared/contract'
import type { FiledProposal } from '@shared/contract/proposals'
import { found, FubiError } from '@shared/errors'
import { audited } from '../../ledger/audited'
import { recordDecision } from '../../ledger/decisions'
import type { Session, Store, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory, textOf } from '../../story/manuscript/texts'
import { presentProposal, setProposalState, type ProposalRow } from '../review/proposals'
import { remember } from '../review/remember'
import { againstMemory } from '../review/standoff'

const withCandidates = ({ db }: Session, workId: string) =>
  db
    .selectFrom('proposals as p')
    .innerJoin('candidates as c', 'c.id', 'p.candidateId')
    .selectAll('p')
    .select('c.state as candidateState')
    .where('p.workId', '=', workId)

const acceptedStates = ['accepted', 'archived'] as const

async function pending(tx: Tx, { workId, chapterId, proposalIds }: Args<'proposals.confirm'>) {
  const rows = await withCandidates(tx, workId)
    .where('p.chapterId', '=', chapterId)
    .where('p.id', 'in', proposalIds)
    .orderBy('p.id')
    .execute()
  found(rows.length === new Set(proposalIds).size ? rows : null, 'proposal')
  const decided = rows.find(({ state }) => state !== 'pending')
  if (decided) throw new FubiError('already_decided', `This proposal is already ${decided.state}.`)
  tx.changed('review', chapterId)
  return rows
}

async function filed(session: Session, workId: string, rows: readonly ProposalRow[]): Promise<FiledProposal[]> {
  const order = await orderOf(session, workId)
  const inBook = await againstMemory(
    session,
    rows.filter(({ chapterId }) => order.has(chapterId)),
  )
  const waiting = inBook.filter(({ state }) => state === 'pending').map(({ chapterId }) => chapterId)
  const texts = await textsInMemory(session, workId, [...new Set(waiting)])
  return inBook.map((row) => {
    const { chapterId, state, quote } = row
    const stale = state === 'pending' && !texts.get(chapterId)?.includes(quote ?? '')
    return { ...presentProposal(row), chapterId, position: order.positionOf(chapterId), stale }
  })
}

export function proposalHandlers(store: Store): HandlersOf<'proposals'> {
  return {
    async 'proposals.inbox'({ workId }) {
      const rows = await withCandidates(store, workId)
        .where('p.state', '=', 'pending')
        .where('c.state', 'in', acceptedStates)
        .orderBy('p.id')
        .execute()
      return (await filed(store, workId, rows)).sort((a, b) => a.position - b.position)
    },

    'proposals.archive': async ({ workId, limit }) =>
      filed(
        store,
        workId,
        await withCandidates(store, workId)
          .where('p.state', '<>', 'pending')
          .orderBy('p.id', 'desc')
          .limit(limit)
          .execute(),
      ),

    'proposals.tick': ({ ticked, proposalId, ...ref }) =>
      store.write(ref.workId, async (tx) => {
        await pending(tx, { ...ref, proposalIds: [proposalId] })
        await tx.db.updateTable('proposals').set({ tick: ticked }).where('id', '=', proposalId).execute()
      }),

    'proposals.confirm': (args) =>
      store.write(args.workId, async (tx) => {
        const rows = await pending(tx, args)
        if (!rows.every(({ candidateState }) => acceptedStates.some((state) => state === candidateState))) {
          throw new FubiError('invalid_input', 'Accept the chapter first.')
        }
        const text = await textOf(tx, args)
        for (const id of new Set(rows.map(({ candidateId }) => candidateId))) {
          const own = rows.filter(({ candidateId }) => candidateId === id)
          await remember(tx, text, own, await recordDecision(tx, 'confirm', { ...args, id }))
        }
      }),

    'proposals.decline': audited(store, 'proposal.decline', async (tx, args) => {
      const rows = await pending(tx, args)
      await tx.db.updateTable('proposals').set({ tick: false }).where('id', 'in', args.proposalIds).execute()
      await setProposalState(tx, rows, 'declined')
    }),
  }
}
