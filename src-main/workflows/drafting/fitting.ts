import type { Work } from '@shared/contract/works'
import { estimateTokens } from '@shared/prose/text'
import { writer } from '../../agents/built-in'
import { proseQuestion, type Resumption } from '../../agents/questions'
import { forecast } from '../../gateway/forecast'
import type { Question } from '../../gateway/sender'
import type { Session } from '../../store/store'
import { assemble, type Context, type ContextRequest } from '../context/assemble'
import { assignmentOf } from '../context/assignment'

export const chapterTokens = ({ language, chapterLength }: Work): number =>
  Math.ceil(chapterLength * (language === 'zh' ? 1 : 1.4))

/** A model that is asked to go on is left at least this much room. */
const leastContinuation = 500

export async function writerQuestions(session: Session, context: Context, resume?: Resumption): Promise<[Question]> {
  const whole = chapterTokens(context.work)
  const left = resume ? Math.max(whole - estimateTokens(resume.text), leastContinuation) : whole
  return [await proseQuestion(session, context.work.id, writer, assignmentOf(context), left, resume)]
}

/** By the windows as they were last known, so that it asks no server. */
export const knownExcess = (session: Session) => async (questions: readonly Question[]) =>
  (await forecast(session, questions)).excess

const refits = 3

/**
 * Assembles a context whose questions fit their models' windows, by leaving out what ranks lowest. What a chapter
 * cannot do without stays, and if that is too much the gateway refuses it.
 */
export async function fitContext<Questions extends readonly Question[]>(
  session: Session,
  request: ContextRequest,
  questionsOf: (context: Context) => Promise<Questions>,
  excessOf: (questions: Questions) => Promise<number>,
): Promise<{ context: Context; questions: Questions; refitted: boolean }> {
  let context = await assemble(session, request)
  for (let refit = 0; ; refit++) {
    const questions = await questionsOf(context)
    const excess = await excessOf(questions)
    if (excess === 0 || refit === refits) return { context, questions, refitted: refit > 0 }
    const used = context.items.reduce((sum, { tokens, reason }) => sum + (reason === 'in_draft' ? 0 : tokens), 0)
    const budget = refit === refits - 1 ? 0 : Math.max(0, Math.min(used, context.budget) - excess)
    context = await assemble(session, { ...request, budget })
  }
}
