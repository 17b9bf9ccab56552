import type { Comparison, Outcome, Scores, Spread } from '@shared/contract/evaluation'
import { groupBy } from '@shared/group-by'
import { spent } from '../../ledger/spending'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { datasetOf } from './datasets'

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** The deviation is that of a sample. */
function spreadOf(values: readonly number[]): Spread {
  if (values.length === 0) return null
  const mean = meanOf(values)
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0)
  return { mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)), count: values.length }
}

const byArm = <Value>(of: (arm: 0 | 1) => Value): [Value, Value] => [of(0), of(1)]

function standingOf(judge: string | null, verdicts: readonly { scores: Scores }[]): Outcome['overall'] {
  const means = verdicts.map(({ scores }) => byArm((arm) => meanOf(scores[arm])))
  const wins = byArm((arm) => means.filter((each) => each[arm] > each[arm ? 0 : 1]).length)
  return {
    judge,
    wins,
    ties: means.length - wins[0] - wins[1],
    scores: byArm((arm) => spreadOf(means.map((each) => each[arm]))),
  }
}

export async function outcomesOf(session: Session, workId: string): Promise<Outcome[]> {
  const { db } = session
  const order = await orderOf(session, workId)
  const jobs = await db
    .selectFrom('jobs')
    .select(['id', 'input', 'createdAt'])
    .where((eb) => eb.and({ workId, kind: 'evaluation' }))
    .orderBy('id', 'desc')
    .execute()
  const allPairs = groupBy(
    await db.selectFrom('evaluationPairs').selectAll().where('workId', '=', workId).execute(),
    ({ jobId }) => jobId,
  )
  const allVerdicts = groupBy(
    await db.selectFrom('verdicts').selectAll().where('workId', '=', workId).orderBy('id').execute(),
    ({ pairId }) => pairId,
  )

  const outcomes: Outcome[] = []
  for (const { id, input, createdAt } of jobs) {
    const { datasetId, arms } = input as Comparison
    const dataset = await datasetOf(session, workId, datasetId)
    const pairs = (allPairs.get(id) ?? []).sort((a, b) => order.positionOf(a.chapterId) - order.positionOf(b.chapterId))
    const verdicts = pairs.flatMap((pair) => allVerdicts.get(pair.id) ?? [])
    const ofModels = verdicts.filter(({ judge }) => judge !== null)
    const costOf = (column: 'firstId' | 'secondId') =>
      spent(session, { candidateIds: pairs.map((pair) => pair[column]) })
    outcomes.push({
      ...{ id, dataset, arms, createdAt, overall: standingOf(null, ofModels) },
      costs: [await costOf('firstId'), await costOf('secondId')],
      judgingCost: await spent(session, { runIds: verdicts.flatMap(({ runId }) => runId ?? []) }),
      criteria: dataset.rubric.map((_, at) =>
        byArm((arm) => spreadOf(ofModels.flatMap(({ scores }) => scores[arm][at] ?? []))),
      ),
      judges: Array.from(
        groupBy(verdicts, ({ judge }) => judge ?? ''),
        ([judge, own]) => standingOf(judge || null, own),
      ),
      pairs: pairs.map((pair) => ({
        ...{ id: pair.id, position: order.maybePosition(pair.chapterId) },
        judged: verdicts.some(({ pairId, judge }) => pairId === pair.id && judge === null),
      })),
    })
  }
  return outcomes
}
