import type { Args } from '@shared/contract'
import type { Quote } from '@shared/contract/spending'
import { styleLimits } from '@shared/contract/style'
import { FubiError, invalid } from '@shared/errors'
import { blocksOf, docFromText, tidyText } from '@shared/prose/document'
import { chapterHeading } from '@shared/prose/headings'
import { locateEvidence } from '@shared/prose/quotes'
import { clip, countLength, detectLanguage, type Language } from '@shared/prose/text'
import { stylist } from '../../../agents/declared/craft'
import { structuredQuestion } from '../../../agents/questions'
import { noProvider } from '../../../gateway/failures'
import { forecastTotal } from '../../../gateway/forecast'
import { inRun } from '../../../ledger/runs'
import { hashOf, newId } from '../../../store/ids'
import type { JobSteps } from '../../../store/job-steps'
import type { Session, Tx } from '../../../store/store'
import { orderOf } from '../../../story/manuscript/order'
import { plainTextsOf } from '../../../story/manuscript/texts'
import { workOf } from '../../../story/manuscript/works'
import { addVersion, currentSamples, samplesOf } from '../../../story/style/fingerprints'
import { evenlySpaced } from '../../../story/style/spacing'
import { traitsOf } from '../../../story/style/traits'
import { keepQuoted } from '../../proposals/quoted'
import { recordDropped } from '../reviewers/reviewer'
import type { Services } from '../../services'

interface Lesson {
  /** The id that its sample will have. */
  key: string
  label: string
  chapterId: string | null
  text: string
}

interface Course {
  lessons: Lesson[]
  describe: boolean
  afresh: boolean
}

/** A model reads this many of the samples, and this many characters of each. */
const samplesDescribed = 3
const charactersRead = { zh: 6000, en: 20_000 }
const noteLength = { zh: 30, en: 100 }
const answerTokens = 1200
/** A longer sample takes more than a frame to count. */
const countedAtOnce = 20_000

async function lessonsOf(session: Session, { workId, chapterIds, samples }: Args<'style.quote'>): Promise<Lesson[]> {
  const [work, order] = [await workOf(session, workId), await orderOf(session, workId)]
  const chapters = [...new Set(chapterIds)].map((id) => order.get(id)).sort((a, b) => a.position - b.position)
  const texts = await plainTextsOf(session, chapterIds)
  const isLongEnough = ({ text }: { text: string }) => countLength(text, work.language) >= styleLimits.shortestSample
  const given = samples.map(({ label, text }) => ({ label, chapterId: null, text: tidyText(text) }))
  const chosen = chapters.map(({ id, ...chapter }) => ({
    label: chapterHeading(work, chapter),
    chapterId: id,
    text: texts.get(id) ?? '',
  }))
  const foreign = given.find(({ text }) => text && detectLanguage(text.slice(0, 20_000)) !== work.language)
  if (foreign)
    throw new FubiError('sample_foreign', `"${foreign.label}" is not in the work's language.`, { label: foreign.label })
  // A range of chapters may well hold a short one, which is passed over.
  const usable = [...given, ...chosen].filter(isLongEnough)
  const short = given.find((sample) => !isLongEnough(sample)) ?? (usable.length === 0 ? chosen[0] : undefined)
  if (short)
    throw new FubiError('sample_too_short', `"${short.label}" is too short to show a style.`, { label: short.label })
  if (usable.length === 0) throw invalid('no_sample', 'Give a sample, or choose a chapter.')
  return usable.map((lesson) => ({ ...lesson, key: newId('sample') }))
}

/** Whole paragraphs from the middle, clear of a file's front and back matter. */
function excerptOf(text: string, language: Language): string {
  const spare = text.length - charactersRead[language]
  if (spare <= 0) return text
  const from = text.lastIndexOf('\n', spare / 2) + 1
  return clip(text.slice(from), charactersRead[language])
}

async function questionOn(session: Session, workId: string, { text }: Lesson) {
  const { language } = await workOf(session, workId)
  const materials = [
    { scope: 'text' as const, title: language === 'zh' ? '样本' : 'Sample', text: excerptOf(text, language) },
  ]
  return structuredQuestion(session, workId, stylist, { language, materials, input: {} }, answerTokens)
}

export async function quoteLearning(session: Session, request: Args<'style.quote'>): Promise<Quote> {
  const described = request.describe ? evenlySpaced(await lessonsOf(session, request), samplesDescribed) : []
  const questions = await Promise.all(described.map((lesson) => questionOn(session, request.workId, lesson)))
  return forecastTotal(session, questions)
}

/** A chapter or a text that is learnt again takes the place of its earlier sample. */
async function mergeIn(tx: Tx, workId: string, { lessons, afresh }: Course): Promise<void> {
  const samples = [
    ...(afresh ? [] : await currentSamples(tx, workId)),
    ...(await samplesOf(
      tx,
      lessons.map(({ key }) => key),
    )),
  ]
  const kept = samples.filter(({ chapterId, textHash }, at) =>
    samples
      .slice(at + 1)
      .every((later) => later.textHash !== textHash && (chapterId === null || later.chapterId !== chapterId)),
  )
  await addVersion(
    tx,
    workId,
    kept.map(({ id }) => id),
  )
}

function describe({ store, runner }: Services, { workId, signal }: JobSteps, lesson: Lesson, language: Language) {
  return inRun(store, { workId, chapterId: lesson.chapterId, trigger: 'style' }, async (run) => {
    const { dimensions } = await runner.ask(stylist, await questionOn(store, workId, lesson), { run, signal })
    const blocks = blocksOf(docFromText(excerptOf(lesson.text, language)))
    const { kept, dropped } = keepQuoted(dimensions, ({ key, note, quote }) => {
      const passage = note.trim() ? locateEvidence(blocks, quote) : undefined
      return passage && { key, note: clip(note.trim().replace(/\s+/g, ' '), noteLength[language]), quote: passage.text }
    })
    await recordDropped(store, run, 'stylist', dropped)
    return kept
  })
}

async function keepDescription(tx: Tx, id: string, notes: Awaited<ReturnType<typeof describe>>): Promise<void> {
  for (const { traits } of await samplesOf(tx, [id])) {
    for (const { key, ...described } of notes) Object.assign(traits.dimensions[key] ?? {}, { described })
    await tx.db
      .updateTable('styleSamples')
      .set({ traits: JSON.stringify(traits) })
      .where('id', '=', id)
      .execute()
  }
}

/** The version is made as soon as the counting is done, so it stands whatever becomes of the model's part. */
export function styleLearner(services: Services): (request: Args<'style.learn'>) => Promise<{ jobId: string }> {
  const { store, runner, jobs, offThread } = services
  const start = jobs.define<Course>('style', async (job, course) => {
    const { workId } = job
    const { language } = await workOf(store, workId)
    for (const [at, { key: id, label, chapterId, text }] of course.lessons.entries()) {
      await job.progress(at, course.lessons.length)
      const count = async () =>
        text.length > countedAtOnce
          ? offThread('traitsOf', { text, language }, job.signal)
          : traitsOf({ text, language })
      await job.step({ key: id, label }, count, async (tx, traits) => {
        const sample = { id, workId, chapterId, label, textHash: hashOf(text), traits: JSON.stringify(traits) }
        await tx.db.insertInto('styleSamples').values(sample).execute()
      })
    }
    await job.step(
      { key: 'version', label: '' },
      () => Promise.resolve(course),
      (tx) => mergeIn(tx, workId, course),
    )
    if (!course.describe) return job.progress(course.lessons.length, course.lessons.length)
    await job.each(evenlySpaced(course.lessons, samplesDescribed), samplesDescribed, (lesson) =>
      job.step(
        { key: `${lesson.key}:described`, label: lesson.label },
        () => describe(services, job, lesson, language),
        (tx, notes) => keepDescription(tx, lesson.key, notes),
      ),
    )
  })

  return async (request) => {
    const { workId, describe, afresh } = request
    if (describe && !(await runner.canRun(stylist, workId))) throw noProvider()
    const lessons = await lessonsOf(store, request)
    return { jobId: await start({ workId, label: (await workOf(store, workId)).title }, { lessons, describe, afresh }) }
  }
}
