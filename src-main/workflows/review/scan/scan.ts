import type { Args, HandlersOf } from '@shared/contract'
import type { Quote } from '@shared/contract/spending'
import { FubiError } from '@shared/errors'
import { scaleQuote } from '@shared/money'
import { chapterHeading } from '@shared/prose/headings'
import type { ReviewerName } from '@shared/reviewers'
import { noProvider } from '../../../gateway/failures'
import { hashOf } from '../../../store/ids'
import type { JobSteps, Step } from '../../../store/job-steps'
import { inBatches, type Session } from '../../../store/store'
import { orderOf } from '../../../story/manuscript/order'
import { textsInMemory } from '../../../story/manuscript/texts'
import { workOf } from '../../../story/manuscript/works'
import { evenlySpaced } from '../../../story/style/spacing'
import type { Services } from '../../services'
import { mendLater } from '../findings/rulings'
import { withLocalFindings } from '../local/checks'
import { quoteReviews, reviewText } from '../review-text'
import { reviewers } from '../reviewers'
import { putScans, scanResults, scansOf, textHashesOf, type Scanned } from './results'

interface ModelStep extends Step {
  chapterId: string
  review: ReviewerName
}

/** Fixed when the scan starts, so that a resume does what was quoted. */
interface Plan {
  chapterIds: string[]
  asked: ModelStep[]
}

const chaptersInLocalStep = 60
/** One is checked while Postgres stores another. */
const localStepsAtOnce = 2
const callsAtOnce = 3
/** A long scan is priced from this many of its calls. */
const callsPriced = 12

async function planScan(
  session: Session,
  { workId, from, to = Infinity, reviews, again }: Args<'scan.start'>,
): Promise<Plan> {
  const work = await workOf(session, workId)
  const { written } = await orderOf(session, workId)
  const chapters = written.filter(({ position }) => from <= position && position <= to).reverse()
  const hashes = await textHashesOf(session, workId)
  const current = (again ? [] : [...(await scansOf(session, workId)).values()].flat()).filter(
    (scan) => scan.textHash === hashes.get(scan.chapterId),
  )
  const paid = new Set(current.map(({ chapterId, review }) => `${chapterId}:${review}`))
  const asked = chapters.flatMap(({ id: chapterId, ...chapter }) =>
    [...new Set(reviews)].map((review) => ({
      key: `${chapterId}:${review}`,
      label: chapterHeading(work, chapter),
      chapterId,
      review,
    })),
  )
  return { chapterIds: chapters.map(({ id }) => id), asked: asked.filter(({ key }) => !paid.has(key)) }
}

/** Undefined for a chapter that has left the book, or has no text, by the time that its turn comes. */
async function chapterToScan(session: Session, workId: string, chapterId: string) {
  const order = await orderOf(session, workId)
  const text = order.has(chapterId) && (await textsInMemory(session, workId, [chapterId])).get(chapterId)
  if (!text) return undefined
  return { workId, chapterId, text, textHash: hashOf(text), published: order.get(chapterId).status === 'published' }
}

/** A published text cannot change, so a reviewer of the story is asked how a later chapter could mend each fault. */
const asksForRemedies = (published: boolean, review: ReviewerName): boolean =>
  published && reviewers[review].weight === 'doubt'

async function quoteScan(session: Session, scope: Args<'scan.quote'>): Promise<Quote> {
  const { asked } = await planScan(session, scope)
  const chapterIds = [...new Set(asked.map(({ chapterId }) => chapterId))]
  const chosen = new Set(evenlySpaced(chapterIds, callsPriced))
  const priced = asked.filter(({ chapterId }) => chosen.has(chapterId))
  const reviews = []
  for (const { chapterId, review } of priced) {
    const request = await chapterToScan(session, scope.workId, chapterId)
    if (request) reviews.push({ ...request, review, published: asksForRemedies(request.published, review) })
  }
  return scaleQuote(await quoteReviews(session, reviews), asked.length / (priced.length || 1))
}

async function scanLocally(session: Session, workId: string, chapterIds: readonly string[]): Promise<Scanned[]> {
  const order = await orderOf(session, workId)
  await textsInMemory(
    session,
    workId,
    chapterIds.filter((id) => order.has(id)),
  )
  const texts = await Promise.all(chapterIds.map((id) => chapterToScan(session, workId, id)))
  const checked = await withLocalFindings(
    session,
    workId,
    texts.filter((text) => text !== undefined),
  )
  return checked.map(({ chapterId, textHash, findings }) => ({
    workId,
    chapterId,
    review: 'local',
    textHash,
    findings,
  }))
}

async function scanByModel(services: Services, job: JobSteps, { chapterId, review }: ModelStep): Promise<Scanned[]> {
  const { workId, signal } = job
  const request = await chapterToScan(services.store, workId, chapterId)
  if (!request) return []
  const published = asksForRemedies(request.published, review)
  const read = await reviewText(services, { ...request, review, published }, { trigger: 'scan', signal })
  const findings = read.findings.map((finding) =>
    published ? { ...finding, fix: null, remedy: finding.fix || null } : finding,
  )
  return [{ workId, chapterId, review, textHash: request.textHash, findings, summary: read.summary }]
}

export function scanHandlers(services: Services): HandlersOf<'scan'> {
  const { store, runner, jobs } = services

  const start = jobs.define<Plan>('scan', async (job, { chapterIds, asked }) => {
    const [work, order] = [await workOf(store, job.workId), await orderOf(store, job.workId)]
    const batches = inBatches(chapterIds, chaptersInLocalStep).map((ids) => {
      const first = ids.find((id) => order.has(id))
      return { key: `local:${ids[0]}:${ids.length}`, label: first ? chapterHeading(work, order.get(first)) : '', ids }
    })
    await job.each(
      batches,
      localStepsAtOnce,
      (batch) => job.step(batch, () => scanLocally(store, job.workId, batch.ids), putScans),
      (done) => job.progress(Math.min(done * chaptersInLocalStep, chapterIds.length), chapterIds.length),
    )
    if (asked.length === 0) return
    await job.each(asked, callsAtOnce, (step) => job.step(step, () => scanByModel(services, job, step), putScans))
  })

  return {
    'scan.quote': (scope) => quoteScan(store, scope),

    async 'scan.start'(scope) {
      const { workId, reviews } = scope
      for (const review of reviews) if (!(await runner.canRun(reviewers[review].agent, workId))) throw noProvider()
      // Two scans at once would pay twice for a chapter.
      if (reviews.length > 0) await jobs.assertNoneUnfinished('scan', workId)
      const plan = await planScan(store, scope)
      if (plan.chapterIds.length === 0) throw new FubiError('chapter_empty', 'No chapter in that range has text.')
      return { jobId: await start({ workId, label: (await workOf(store, workId)).title }, plan) }
    },

    'scan.results': (filter) => scanResults(store, filter),
    'scan.mendLater': (args) => store.write(args.workId, (tx) => mendLater(tx, args)),
  }
}
