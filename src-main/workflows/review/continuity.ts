import type { z } from 'zod'
import type { Finding, ReviewSummary } from '@shared/contract/review'
import type { Block } from '@shared/prose/document'
import { chapterHeading } from '@shared/prose/headings'
import { locateEvidence, sameQuote } from '@shared/prose/quotes'
import { continuity, type Brief } from '../../agents/built-in'
import { promptFile } from '../../agents/prompts'
import { structuredQuestion, type PanelQuestion } from '../../agents/questions'
import type { Panel, Sitting } from '../../agents/runner'
import type { VersionChoice } from '../../agents/versions'
import type { Run } from '../../ledger/runs'
import type { Session } from '../../store/store'
import { orderOf, type ChapterOrder } from '../../story/manuscript/order'
import type { Context } from '../context/assemble'
import { assignmentOf, textMaterial } from '../context/assignment'
import type { Piece } from '../context/source'
import type { Services } from '../services'
import { passagesAskedFor } from '../context/earlier-passages'
import { findingOf } from './read-remarks'
import { keepQuoted, type CheckedText } from '../proposals/quoted'
import { withCall, type Reading } from './reading'

type Answer = z.infer<typeof continuity.output>

/** The calls of one check, under way. */
export interface CheckRun extends Sitting {
  services: Pick<Services, 'store' | 'runner'>
  context: Context
  questions: readonly PanelQuestion<Brief>[]
  panel: Panel<Brief>
  versions?: VersionChoice
  /** The text cannot change, so a fix is asked for as something that a later chapter can do. */
  published?: boolean
}

/** The name of the second continuity call in the ledger. */
export const supplementStage = 'supplement'

/** What the story has established. The author's plan for the chapter and guides to its writing are not that. */
const established: ReadonlySet<Piece['kind']> = new Set([
  ...(['premise', 'state', 'rule', 'entity', 'passage', 'thread'] as const),
  ...(['summary', 'digest', 'excerpt', 'previous', 'recalled', 'voice'] as const),
])

/** Finds a contradiction's other side in the memory that was sent. On a card, that leads on to the fact's own quote. */
function citation({ items, work }: Context, order: ChapterOrder, evidence: string): Finding['against'] {
  for (const { kind, label, text, card } of items) {
    const passage = established.has(kind) && locateEvidence([{ id: kind, text }], evidence)
    if (!passage) continue
    const fact = card?.fields
      .flatMap(({ values }) => values)
      .find(({ text, quote }) => quote && sameQuote(text, evidence))
    const chapter = fact && order.at(fact.position)
    return fact?.quote && chapter
      ? { quote: fact.quote, source: chapterHeading(work, chapter) }
      : { quote: passage.text, source: label }
  }
  return null
}

/** A contradiction blocks only with evidence on both sides; with the draft's side alone it is a note. */
async function readFindings(checked: CheckedText, remarks: Answer['findings'], run: Run, agents: string[]) {
  const order = await orderOf(checked.session, checked.context.work.id)
  const { kept, dropped } = keepQuoted(remarks, (remark) => {
    const finding = findingOf(checked, remark)
    const against = finding && citation(checked.context, order, remark.evidence)
    return finding && { ...finding, against, blocking: against !== null }
  })
  return { kept: await withCall(checked.session, run, agents, kept), dropped }
}

/** Adds paragraphs to a question's task. */
export function withTask<Question extends PanelQuestion<Brief>>(question: Question, parts: string[]): Question {
  const last = question.turns.length - 1
  const turns = question.turns.map((turn, at) => (at === last ? { ...turn, parts: [...turn.parts, ...parts] } : turn))
  return { ...question, turns }
}

/** The passages come after all that the first call read, and its model and schema are kept, so that is a cache read. */
async function askAgain(checkRun: CheckRun, passages: readonly Piece[]): Promise<Answer> {
  const { services, context, questions, versions, published, run, signal } = checkRun
  const { id: workId, language } = context.work

  const title = language === 'zh' ? '补查到的前文' : 'Earlier passages, as asked for'
  const assignment = assignmentOf(context, textMaterial(title, passages.map(({ text }) => text).join('\n\n')))
  const question = await structuredQuestion(services.store, workId, continuity, { ...assignment, versions })
  const first = questions.find(({ agent }) => agent === continuity.name)
  const tasks = [promptFile(language, 'supplement'), ...(published ? [promptFile(language, 'published')] : [])]
  const again = { ...question, ...(first && { chain: first.chain, shape: first.shape }), agent: supplementStage }
  return services.runner.ask(continuity, withTask(again, tasks), { run, signal })
}

/** Asks for contradictions, and once more if the reviewer lacked evidence that the book turns out to have. */
export async function askContinuity(checkRun: CheckRun) {
  const { services, context, panel, run, signal } = checkRun
  const first = await panel(continuity)
  const lacking = first.lacking.filter((words) => words.trim())
  const passages = await passagesAskedFor(services.store, context, lacking)
  // The first answer is paid for, and stands if the second does not come.
  const second =
    passages.length > 0 ? await askAgain(checkRun, passages).catch(() => signal.throwIfAborted()) : undefined
  const supplement: ReviewSummary['supplement'] = second ? 'done' : passages.length > 0 ? 'failed' : 'nothing_found'

  return async (session: Session, blocks: readonly Block[]): Promise<Reading> => {
    const before = await readFindings({ session, context, blocks }, first.findings, run, [continuity.name, 'economy'])
    const summary = lacking.length > 0 ? { supplement } : {}
    if (!second) return { findings: before.kept, dropped: before.dropped, summary }
    const fuller = { ...context, items: [...context.items, ...passages] }
    const after = await readFindings({ session, context: fuller, blocks }, second.findings, run, [supplementStage])
    // More evidence may settle a doubt, but what had evidence on both sides already is not withdrawn.
    const proven = before.kept.filter(({ blocking }) => blocking)
    const added = after.kept.filter(({ quote }) => !proven.some((other) => sameQuote(other.quote, quote)))
    return { findings: [...proven, ...added], dropped: [...new Set([...before.dropped, ...after.dropped])], summary }
  }
}
