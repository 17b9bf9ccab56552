import type { Args, Handlers } from '@shared/contract'
import { found, FubiError } from '@shared/errors'
import { locateEvidence, sameQuote } from '@shared/prose/quotes'
import { clip, clipStart } from '@shared/prose/text'
import { patternFinder } from '../../../agents/declared/planning'
import { structuredQuestion } from '../../../agents/questions'
import { noProvider } from '../../../gateway/failures'
import { forecastTotal } from '../../../gateway/forecast'
import { audit } from '../../../ledger/audit'
import { inRun } from '../../../ledger/runs'
import { newId } from '../../../store/ids'
import type { Session, Tx } from '../../../store/store'
import { workOf } from '../../../story/manuscript/works'
import { boundTo } from '../../../story/shelf/items'
import type { Services } from '../../services'

type Study = Args<'patterns.study'> & { versionId: string }
type Section = Awaited<ReturnType<typeof sectionsOf>>[number]
type Found = ReturnType<typeof patternFinder.output.parse>['patterns']

/** Openings and hooks stand at a chapter's edges, so the middle of a very long one is left out. */
const edge = { zh: 3000, en: 12_000 }
const atOnce = 3
const answerTokens = 500

async function sentReference(session: Session, { workId, itemId }: Args<'patterns.study'>) {
  const reference = found(
    await boundTo(session, workId).where('i.id', '=', itemId).executeTakeFirst(),
    'bound reference',
  )
  if (reference.sent) return reference
  const { title } = reference
  throw new FubiError('not_sent', `"${title}" is not sent to models. Allow that first.`, { title })
}

const sectionsOf = ({ db }: Session, { versionId, from, count }: Study) =>
  db
    .selectFrom('shelfSections')
    .select(['position', 'heading', 'text'])
    .where((eb) => eb.and({ versionId, front: false }))
    .orderBy('position')
    .offset(from - 1)
    .limit(count)
    .execute()

/** The binding is read for each chapter, so that unbinding also stops a job that is under way. */
async function questionFor(session: Session, study: Study, { heading, text }: Section) {
  const { title, language } = await sentReference(session, study)
  const length = edge[language]
  const sent = text.length <= 2 * length ? text : `${clip(text, length)}\n${clipStart(text, length)}`
  const materials = [{ scope: 'shelf' as const, title: `${title} · ${heading}`, text: sent }]
  const assignment = { language: (await workOf(session, study.workId)).language, materials, input: {} }
  return structuredQuestion(session, study.workId, patternFinder, assignment, answerTokens)
}

/** A pattern whose quote is not in the chapter is dropped, and one that was found before is not doubled. */
async function keep(tx: Tx, { workId, itemId }: Study, { heading, text }: Section, patterns: Found): Promise<void> {
  const blocks = text.split('\n').map((line, at) => ({ id: String(at), text: line }))
  const known = await tx.db
    .selectFrom('patterns')
    .select(['kind', 'quote'])
    .where((eb) => eb.and({ itemId, heading }))
    .execute()
  for (const { kind, name, method, quote: claimed } of patterns) {
    const quote = locateEvidence(blocks, claimed)?.text
    if (!quote) await audit(tx, { workId, actor: 'system', action: 'pattern.dropped', detail: { itemId, name } })
    if (!quote || known.some((other) => other.kind === kind && sameQuote(other.quote, quote))) continue
    await tx.db
      .insertInto('patterns')
      .values({ id: newId('pattern'), itemId, kind, name: clip(name, 199), method, quote, heading })
      .execute()
  }
}

export function studyHandlers({ store, runner, jobs }: Services): Pick<Handlers, 'patterns.study' | 'patterns.quote'> {
  const start = jobs.define<Study>('shelf', async (job, study) => {
    const steps = (await sectionsOf(store, study)).map((each) => ({
      ...each,
      key: `${each.position}`,
      label: each.heading,
    }))
    async function ask(section: Section) {
      const question = await questionFor(store, study, section)
      return inRun(store, { workId: study.workId, trigger: 'shelf' }, (run) =>
        runner.ask(patternFinder, question, { run, signal: job.signal }),
      )
    }
    await job.each(steps, atOnce, (section) =>
      job.step(
        section,
        () => ask(section),
        (tx, { patterns }) => keep(tx, study, section, patterns),
      ),
    )
  })

  return {
    async 'patterns.quote'(asked) {
      const study = { ...asked, versionId: (await sentReference(store, asked)).versionId }
      const questions = []
      for (const section of await sectionsOf(store, study)) questions.push(await questionFor(store, study, section))
      return forecastTotal(store, questions)
    },

    async 'patterns.study'(asked) {
      const { title, versionId } = await sentReference(store, asked)
      if (!(await runner.canRun(patternFinder, asked.workId))) throw noProvider()
      found((await sectionsOf(store, { ...asked, versionId, count: 1 }))[0], 'chapter in this reference')
      return { jobId: await start({ workId: asked.workId, label: title }, { ...asked, versionId }) }
    },
  }
}
