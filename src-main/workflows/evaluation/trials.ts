import type { Args, HandlersOf } from '@shared/contract'
import type { Trial } from '@shared/contract/evaluation'
import type { Route } from '@shared/contract/providers'
import { FubiError } from '@shared/errors'
import { chapterHeading } from '@shared/prose/headings'
import { sameQuote } from '@shared/prose/quotes'
import { spent } from '../../ledger/spending'
import type { JobSteps } from '../../store/job-steps'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { textsInMemory } from '../../story/manuscript/texts'
import { workOf } from '../../story/manuscript/works'
import { quoteReviews, reviewText } from '../review/review-text'
import type { Services } from '../services'
import { plantingsFor, withPlanted, type Planting } from './plant'

interface Case extends Planting {
  chapterId: string
  label: string
  /** How far through the chapter it goes. */
  share: number
}
interface TrialInput {
  route: Route
  cases: Case[]
}
interface ReviewResult {
  runId: string
  quotes: string[]
}

/** So far back are chapters looked at, for ones that can take a contradiction. */
const reach = 300

/** The same book gives the same cases, so that models can be compared. The kinds of fact take turns. */
async function casesFor(session: Session, { workId, chapters }: Args<'trials.start'>): Promise<Case[]> {
  const [work, order] = [await workOf(session, workId), await orderOf(session, workId)]
  const cases: Case[] = []
  const used = (key: keyof Planting, value: string) => cases.filter((each) => each[key] === value).length
  for (const chapter of order.written.slice(0, reach)) {
    const text = (await textsInMemory(session, workId, [chapter.id])).get(chapter.id) ?? ''
    const [planting] = (await plantingsFor(session, work, chapter.position, text)).sort(
      (a, b) => used('kind', a.kind) - used('kind', b.kind) || used('fact', a.fact) - used('fact', b.fact),
    )
    const share = 0.2 + ((cases.length * 0.618) % 1) * 0.6
    if (
      planting &&
      cases.push({ ...planting, share, chapterId: chapter.id, label: chapterHeading(work, chapter) }) === chapters
    )
      break
  }
  return cases
}

/** The reviews of a case: of the chapter as it is, and with the contradiction. */
async function copiesOf(session: Session, workId: string, route: Route, each: Case) {
  const { chapterId } = each
  const text = (await textsInMemory(session, workId, [chapterId])).get(chapterId) ?? ''
  const review = { workId, chapterId, route, review: 'continuity' as const }
  const { language } = await workOf(session, workId)
  return { untouched: { ...review, text }, planted: { ...review, text: withPlanted(text, each, each.share, language) } }
}

async function runTrial(services: Services, job: JobSteps, { route, cases }: TrialInput): Promise<void> {
  const steps = cases.map((each) => ({ ...each, key: each.chapterId }))
  await job.each(steps, 2, async (each) => {
    for (const [copy, review] of Object.entries(await copiesOf(services.store, job.workId, route, each))) {
      await job.step(
        { key: `${each.key} ${copy}`, label: each.label },
        () => reviewText(services, review, { trigger: 'trial', signal: job.signal }),
        (tx, { runId, findings }): Promise<ReviewResult> => {
          return Promise.resolve({ runId, quotes: findings.map(({ quote }) => quote) })
        },
      )
    }
  })
}

async function trialsOf(session: Session, workId: string): Promise<Trial[]> {
  const { db } = session
  const order = await orderOf(session, workId)
  const trials: Trial[] = []
  const jobs = db
    .selectFrom('jobs')
    .select(['id', 'input', 'createdAt'])
    .where((eb) => eb.and({ workId, kind: 'trial' }))
  for (const { id, input, createdAt } of await jobs.orderBy('id', 'desc').execute()) {
    const { route, cases } = input as TrialInput
    const steps = await db
      .selectFrom('jobSteps')
      .select(['key', 'result'])
      .where('jobId', '=', id)
      .where('failure', 'is', null)
      .execute()
    const results = new Map(steps.map(({ key, result }) => [key, result as ReviewResult]))
    const finished = cases.flatMap(({ chapterId, kind, fact, planted }) => {
      const [untouched, tampered] = [results.get(`${chapterId} untouched`), results.get(`${chapterId} planted`)]
      if (!untouched || !tampered) return []
      // What it says of the untouched copy too is no sign that it saw the planted sentence.
      const found = tampered.quotes.some((quote) => sameQuote(quote, planted) && !untouched.quotes.includes(quote))
      return {
        kind,
        fact,
        planted,
        found,
        position: order.maybePosition(chapterId),
        runId: tampered.runId,
        objections: untouched.quotes,
      }
    })
    const cost = await spent(session, { runIds: Array.from(results.values(), ({ runId }) => runId) })
    trials.push({ id, createdAt, cost, model: route.model, cases: finished })
  }
  return trials
}

export function trialHandlers(services: Services): HandlersOf<'trials'> {
  const { store, jobs } = services
  const start = jobs.define<TrialInput>('trial', (job, input) => runTrial(services, job, input))
  return {
    async 'trials.quote'(asked) {
      const cases = await casesFor(store, asked)
      const reviews = []
      for (const each of cases) reviews.push(...Object.values(await copiesOf(store, asked.workId, asked.route, each)))
      return { cases: cases.length, ...(await quoteReviews(store, reviews)) }
    },
    async 'trials.start'(asked) {
      const { workId, route } = asked
      const cases = await casesFor(store, asked)
      if (cases.length === 0)
        throw new FubiError(
          'nothing_to_plant',
          'The bible knows too little of those whom the chapters name to plant a contradiction.',
        )
      return { jobId: await start({ workId, label: route.model }, { route, cases }) }
    },
    'trials.list': ({ workId }) => trialsOf(store.readOnly, workId),
  }
}
