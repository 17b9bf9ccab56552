import type { HandlersOf } from '@shared/contract'
import type { Comparison } from '@shared/contract/evaluation'
import { found, FubiError, invalid } from '@shared/errors'
import { noProvider } from '../../gateway/failures'
import { distinctRoutes } from '../../gateway/routes'
import type { Session } from '../../store/store'
import type { Services } from '../services'
import { compare, quoteComparison, recordVerdict, textsOf } from './compare'
import { datasetHandlers, datasetOf } from './datasets'
import { outcomesOf } from './outcomes'
import { agentOf } from './tasks'
import { trialHandlers } from './trials'

async function pairOf(session: Session, workId: string, pairId: string) {
  const row = await session.db
    .selectFrom('evaluationPairs as p')
    .innerJoin('jobs', 'jobs.id', 'p.jobId')
    .select(['firstId', 'secondId', 'swapped', 'input', 'p.chapterId'])
    .where((eb) => eb.and({ 'p.id': pairId, 'p.workId': workId }))
    .executeTakeFirst()
  const pair = found(row, 'pair')
  const verdicts = await session.db
    .selectFrom('verdicts')
    .select(['judge', 'scores', 'reason'])
    .where('pairId', '=', pairId)
    .orderBy('id')
    .execute()
  /** From the order of the arms to the order in which the author sees them, or back. */
  const turned = <Item>([a, b]: [Item, Item]): [Item, Item] => (pair.swapped ? [b, a] : [a, b])
  return { ...pair, verdicts, turned, judged: verdicts.some(({ judge }) => judge === null) }
}

function comparisonHandlers(services: Services): HandlersOf<'evaluations'> {
  const { store, jobs, runner } = services
  const start = jobs.define<Comparison>('evaluation', (job, input) => compare(services, job, input))
  return {
    'evaluations.quote': (comparison) => quoteComparison(store, comparison),

    async 'evaluations.start'(comparison) {
      const { workId, datasetId, arms } = comparison
      const { name, version, locked, items } = await datasetOf(store, workId, datasetId)
      if (arms.some(({ route }) => !route) && !(await runner.canRun(agentOf(items[0] ?? {}), workId)))
        throw noProvider()
      // It refuses a version of the prompt that does not exist, before the dataset is locked.
      await quoteComparison(store, comparison)
      await store.write(workId, async (tx) => {
        if (!locked)
          await tx.db
            .updateTable('datasets')
            .set({ locked: true })
            .where('id', '=', datasetId)
            .where('locked', '=', false)
            .execute()
      })
      const judges = distinctRoutes(comparison.judges)
      return { jobId: await start({ workId, label: `${name} v${version}` }, { ...comparison, judges }) }
    },

    'evaluations.list': ({ workId }) => outcomesOf(store.readOnly, workId),

    async 'evaluations.pair'({ workId, pairId }) {
      const pair = await pairOf(store.readOnly, workId, pairId)
      const { firstId, secondId, swapped, verdicts, turned, judged } = pair
      const { items } = await datasetOf(store.readOnly, workId, (pair.input as Comparison).datasetId)
      const given = items.find(({ chapterId }) => chapterId === pair.chapterId)?.text ?? null
      const revealed = {
        firstArm: Number(swapped),
        verdicts: verdicts.map((each) => ({ ...each, scores: turned(each.scores) })),
      }
      return {
        texts: turned(await textsOf(store.readOnly, [firstId, secondId])),
        given,
        revealed: judged ? revealed : null,
      }
    },

    'evaluations.judge': ({ workId, pairId, scores, reason }) =>
      store.write(workId, async (tx) => {
        const { input, turned, judged } = await pairOf(tx, workId, pairId)
        if (judged) throw new FubiError('already_decided', 'You have judged this pair, and have seen which is which.')
        const { rubric } = await datasetOf(tx, workId, (input as Comparison).datasetId)
        if (scores.some(({ length }) => length !== rubric.length))
          throw invalid('scores_missing', `Each text needs ${rubric.length} scores, one for each point of the rubric.`)
        await recordVerdict(tx, { workId, pairId, judge: null, runId: null, scores: turned(scores), reason })
      }),
  }
}

export const evaluationHandlers = (services: Services) => ({
  ...datasetHandlers(services.store),
  ...comparisonHandlers(services),
  ...trialHandlers(services),
})
