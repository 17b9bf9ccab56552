import { randomInt } from 'node:crypto'
import type { Comparison, Scores } from '@shared/contract/evaluation'
import type { Quote } from '@shared/contract/spending'
import { found } from '@shared/errors'
import { chapterHeading } from '@shared/prose/headings'
import { forecastTotal } from '../../gateway/forecast'
import { providerById } from '../../gateway/routes'
import { newId } from '../../store/ids'
import type { JobSteps } from '../../store/job-steps'
import type { Session, Tx } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { assemble } from '../context/assemble'
import { estimatedExcess } from '../context/fitting'
import type { Services } from '../services'
import { datasetOf } from './datasets'
import { draftOnce, fitDraft, fitJudging, judgeOnce } from './replay'
import { requestOf } from './tasks'

declare module '../../store/json-columns' {
  interface JsonColumns {
    scores: Scores
  }
}

export async function quoteComparison(
  session: Session,
  { workId, datasetId, arms, judges }: Comparison,
): Promise<Quote> {
  const [dataset, order] = [await datasetOf(session, workId, datasetId), await orderOf(session, workId)]
  const excessOf = estimatedExcess(session)
  const questions = []
  for (const item of dataset.items.filter(({ chapterId }) => order.has(chapterId))) {
    const replay = { workId, ...item }
    const usual = await assemble(session, requestOf(replay))
    let standIn = ''
    for (const arm of arms) {
      const [question] = (await fitDraft(session, replay, arm, excessOf, usual)).questions
      standIn = '字'.repeat(question.outputTokens)
      questions.push(question)
    }
    for (const route of judges)
      questions.push(
        ...(await fitJudging(session, replay, dataset, [standIn, standIn], route, excessOf, usual)).questions,
      )
  }
  return forecastTotal(session, questions)
}

export async function recordVerdict(
  tx: Tx,
  verdict: {
    workId: string
    pairId: string
    judge: string | null
    runId: string | null
    scores: Scores
    reason: string
  },
): Promise<void> {
  await tx.db
    .insertInto('verdicts')
    .values({ id: newId('verdict'), ...verdict, scores: JSON.stringify(verdict.scores) })
    .execute()
}

export async function textsOf({ db }: Session, ids: readonly [string, string]): Promise<[string, string]> {
  const rows = await db.selectFrom('candidates').select(['id', 'text']).where('id', 'in', ids).execute()
  const textOf = (id: string) =>
    found(
      rows.find((row) => row.id === id),
      'draft',
    ).text
  return [textOf(ids[0]), textOf(ids[1])]
}

/** Each draft and each verdict is a step of its own, so none is paid for twice. */
export async function compare(
  services: Services,
  job: JobSteps,
  { datasetId, arms, judges }: Comparison,
): Promise<void> {
  const { store } = services
  const { workId, signal } = job
  const [dataset, order, work] = [
    await datasetOf(store, workId, datasetId),
    await orderOf(store, workId),
    await workOf(store, workId),
  ]
  const chapters = dataset.items
    .filter(({ chapterId }) => order.has(chapterId))
    .map((item) => ({
      key: item.chapterId,
      label: chapterHeading(work, order.get(item.chapterId)),
      replay: { workId, ...item },
    }))

  await job.each(chapters, 2, async ({ key, label, replay }) => {
    const draft = async (arm: 0 | 1) =>
      (await job.step({ key: `${key} arm ${arm}`, label }, () => draftOnce(services, replay, arms[arm], signal)))
        .candidateId
    const [firstId, secondId] = [await draft(0), await draft(1)]
    const pair = await job.step(
      { key: `${key} pair`, label },
      () => Promise.resolve({ id: newId('pair'), swapped: randomInt(2) === 1 }),
      async (tx, made) => {
        await tx.db
          .insertInto('evaluationPairs')
          .values({ ...made, workId, jobId: job.id, chapterId: key, firstId, secondId })
          .execute()
        return made
      },
    )
    const texts = await textsOf(store, [firstId, secondId])
    // Judges lean towards one place, so each reads the two in the other order from the judge before.
    const verdicts = judges.map(async (route, at) => {
      const provider = await providerById(store, route.providerId)
      const swapped = pair.swapped !== (at % 2 === 1)
      return job.step(
        { key: `${key} judge ${at}`, label },
        () => judgeOnce(services, { replay, dataset, texts, route, swapped }, signal),
        (tx, verdict) =>
          recordVerdict(tx, { workId, pairId: pair.id, judge: `${provider.name} · ${route.model}`, ...verdict }),
      )
    })
    await Promise.allSettled(verdicts)
    await Promise.all(verdicts)
  })
}
