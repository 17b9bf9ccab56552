import type { Args, Output } from '@shared/contract'
import { beatsIn } from '@shared/prose/beats'
import { countLength, estimateTokens, type Language } from '@shared/prose/text'
import { writer } from '../../agents/built-in'
import { expander } from '../../agents/declared/drafting'
import { promptFile } from '../../agents/prompts'
import { proseQuestion, type AgentQuestion, type Resumption } from '../../agents/questions'
import type { Session, Store } from '../../store/store'
import type { Steering } from '../../story/candidates/columns'
import type { Context } from '../context/assemble'
import { assignmentOf, textMaterial } from '../context/assignment'
import { estimatedExcess, fitContext } from '../context/fitting'
import { itemOf } from '../context/source'
import { wording } from '../context/wording'
import { numbered } from './weave'

/** About how many tokens a text of this length takes. */
export const tokensFor = (length: number, language: Language): number =>
  Math.ceil(length * (language === 'zh' ? 1 : 1.4))

/** A model that is asked to go on is left at least this much room. */
const leastContinuation = 500
/** What follows kept text is at least this share of the chapter. */
const leastRest = 0.2

/** What the writer is asked beyond "write this chapter". */
export interface Task extends Pick<Steering, 'beat' | 'take'> {
  /** The start of the chapter, which stays. */
  kept?: string
  /** The text that the author turned down with the latest note. */
  rejected?: string
  resume?: Resumption
}

function lengthOf({ length, work }: Context, { beat, kept = '' }: Task): number {
  if (beat) return Math.round(length / beat.of)
  return Math.round(Math.max(length - countLength(kept, work.language), length * leastRest))
}

/** The prompt files that follow the writer's own. */
function extraPromptsOf({ beat, kept, rejected, take }: Task): string[] {
  return [
    rejected && 'writer-redo',
    kept && 'writer-rest',
    beat && (beat.done < beat.of ? 'writer-beat' : 'writer-last-beat'),
    take && `writer-take-${take + 1}`,
  ].flatMap((name) => name || [])
}

/** The writer's prompt for a chapter, or for the part of it that `task` names. */
export async function writerQuestions(session: Session, context: Context, task: Task = {}): Promise<[AgentQuestion]> {
  const { language, id: workId } = context.work
  const words = wording[language]
  const { kept, rejected, beat, resume } = task
  const beats = beatsIn(context.items.find(({ kind }) => kind === 'beats')?.text ?? '')
  const length = lengthOf(context, task)
  const more = [
    ...textMaterial(words.rejected, rejected),
    ...textMaterial(words.kept, kept),
    ...textMaterial(words.beat, beat && beats[beat.done - 1]),
  ]
  const whole = tokensFor(length, language)
  const left = resume ? Math.max(whole - estimateTokens(resume.text), leastContinuation) : whole
  const assignment = assignmentOf({ ...context, length }, more)
  const question = await proseQuestion(session, workId, writer, assignment, left, resume)
  question.turns[1]?.parts.push(...extraPromptsOf(task).map((name) => promptFile(language, name)))
  return [question]
}

/** Asks for what `draft` lacks of the chapter's length. */
export async function expanderQuestions(session: Session, context: Context, draft: string): Promise<[AgentQuestion]> {
  const { language, id: workId } = context.work
  const length = context.length - countLength(draft, language)
  const assignment = assignmentOf({ ...context, length }, textMaterial(wording[language].short, numbered(draft)))
  return [await proseQuestion(session, workId, expander, assignment, tokensFor(length, language))]
}

/** The prompt that the writer would be sent now, with what went into it and what did not fit. */
export async function previewPrompt(
  store: Store,
  request: Args<'context.preview'>,
): Promise<Output<'context.preview'>> {
  const { context, questions, refitted } = await fitContext(
    store,
    request,
    (context) => writerQuestions(store, context),
    estimatedExcess(store),
  )
  const prompt = questions[0].turns.flatMap(({ parts }) => parts).join('\n\n')
  const { items, omitted } = context
  return { items: items.map(itemOf), omitted, prompt, tokens: estimateTokens(prompt), refitted }
}
