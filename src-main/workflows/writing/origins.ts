import type { HandlersOf } from '@shared/contract'
import type { OriginLengths, Trace } from '@shared/contract/origins'
import { found } from '@shared/errors'
import type { OriginShare } from '@shared/prose/document'
import { readText } from '../../ledger/texts'
import type { Session, Store } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'

function lengthsOf(shares: readonly OriginShare[]): OriginLengths {
  const lengths = { typed: 0, pasted: 0, imported: 0, generated: 0 }
  for (const { origin, length } of shares) lengths[origin] += length
  return lengths
}

/** The last call of the run that began the candidate: any before it failed. */
async function promptOf(session: Session, candidateId: string): Promise<Pick<Trace, 'runId' | 'prompt'>> {
  const call = await session.db
    .selectFrom('runs as r')
    .innerJoin('calls as c', 'c.runId', 'r.id')
    .select(['c.runId', 'c.prompt'])
    .where('r.candidateId', '=', candidateId)
    .where('r.trigger', '<>', 'check')
    .orderBy('r.id')
    .orderBy('c.id', 'desc')
    .executeTakeFirst()
  const turns = (call?.prompt.turns ?? []).map(async ({ role, parts }) => ({
    role,
    text: (await Promise.all(parts.map((hash) => readText(session, hash)))).join('\n\n'),
  }))
  return { runId: call?.runId ?? null, prompt: await Promise.all(turns) }
}

export function originHandlers(store: Store): HandlersOf<'origins'> {
  const { db } = store
  return {
    async 'origins.report'({ workId, chapterId }) {
      await workOf(store, workId)
      const order = await orderOf(store, workId)
      const all = db.selectFrom('chapterTexts').select(['chapterId', 'shares']).where('workId', '=', workId)
      const rows = (await (chapterId ? all.where('chapterId', '=', order.get(chapterId).id) : all).execute()).filter(
        (row) => order.has(row.chapterId) && row.shares.length > 0,
      )
      const shares = rows.flatMap((row) => row.shares)
      const candidates = await db
        .selectFrom('candidates')
        .select(['id', 'model'])
        .where((eb) => eb('id', '=', eb.fn.any(eb.val(shares.flatMap(({ candidateId }) => candidateId ?? [])))))
        .execute()
      const models = new Map(candidates.map(({ id, model }) => [id, model]))
      const chapters = rows.map((row) => ({
        chapterId: row.chapterId,
        position: order.positionOf(row.chapterId),
        lengths: lengthsOf(row.shares),
        models: [...new Set(row.shares.flatMap(({ candidateId }) => models.get(candidateId ?? '') ?? []))],
      }))
      return { total: lengthsOf(shares), chapters: chapters.sort((a, b) => a.position - b.position) }
    },

    async 'origins.trace'({ workId, candidateId }) {
      const candidate = await db
        .selectFrom('candidates')
        .select(['model', 'createdAt', 'text'])
        .where((eb) => eb.and({ id: candidateId, workId }))
        .executeTakeFirst()
      const decisions = await db
        .selectFrom('decisions')
        .select(['id', 'kind', 'rationale', 'createdAt'])
        .where((eb) => eb.and({ candidateId, workId }))
        .orderBy('id')
        .execute()
      return { ...found(candidate, 'draft'), decisions, ...(await promptOf(store, candidateId)) }
    },
  }
}
