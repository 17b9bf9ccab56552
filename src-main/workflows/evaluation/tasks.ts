import type { Dataset } from '@shared/contract/evaluation'
import { countLength, type Language } from '@shared/prose/text'
import type { Material, StructuredAgent } from '../../agents/agent'
import { writer, type Brief } from '../../agents/built-in'
import { director, reviser } from '../../agents/declared/drafting'
import { promptFile } from '../../agents/prompts'
import { proseQuestion, structuredQuestion, type AgentQuestion } from '../../agents/questions'
import type { Session } from '../../store/store'
import type { Context, ContextRequest } from '../context/assemble'
import { assignmentOf, textMaterial } from '../context/assignment'
import { wording } from '../context/wording'
import { tokensFor } from '../drafting/questions'
import { reviewers } from '../review/reviewers'

/** A chapter at which a task is done again, from what was known before it. */
export type Replay = Dataset['items'][number] & { workId: string }

/** The agents of the tasks whose answers are not prose. */
const structured: Partial<Record<string, StructuredAgent<Brief, unknown>>> = {
  plan: director,
  read: reviewers.extractor.agent,
}
export const structuredAgentOf = ({ task = 'draft' }: Replay) => structured[task]
export const agentOf = (replay: Pick<Replay, 'task'>) =>
  structured[replay.task ?? ''] ?? (replay.task === 'rewrite' ? reviser : writer)

/** A planner is not shown the beats that the chapter came to have. */
export const requestOf = ({ workId, chapterId, beats, task, text }: Replay): ContextRequest => ({
  ...{ workId, chapterId, beats: task === 'plan' ? '' : beats },
  ...(task === 'read' && { draft: text }),
  ...(task === 'rewrite' && { about: text }),
})

/** What the task is given beside the context. Its judges get that too. */
export const subjectOf = ({ work }: Context, { task, text }: Replay): Material[] =>
  task === 'rewrite' ? textMaterial(wording[work.language].chosen, text) : []

export function questionOf(
  session: Session,
  context: Context,
  replay: Replay,
  promptVersion: number | null,
): Promise<AgentQuestion> {
  const { id: workId, language } = context.work
  const versions = promptVersion === null ? undefined : { [agentOf(replay).name]: promptVersion }
  const assignment = { ...assignmentOf(context, subjectOf(context, replay)), versions }
  const agent = structuredAgentOf(replay)
  if (agent) return structuredQuestion(session, workId, agent, assignment)
  if (replay.task !== 'rewrite')
    return proseQuestion(session, workId, writer, assignment, tokensFor(context.length, language))
  const length = countLength(replay.text ?? '', language)
  const input = { heading: context.heading, task: promptFile(language, 'reviser-rewrite'), length }
  return proseQuestion(session, workId, reviser, { ...assignment, input }, tokensFor(length, language))
}

/** The flags and figures that mean nothing without their names. */
const partNames: Record<Language, Partial<Record<string, string>>> = {
  zh: {
    ended: '已结束',
    flashback: '倒叙',
    mask: '化名',
    change: '增减',
    total: '余额',
    daysPassed: '过去天数',
    daysAgo: '几天前',
    daysLeft: '剩余天数',
  },
  en: {
    ended: 'ended',
    flashback: 'flashback',
    mask: 'a mask',
    change: 'change',
    total: 'total',
    daysPassed: 'days passed',
    daysAgo: 'days ago',
    daysLeft: 'days left',
  },
}

/** A structured answer as lines that the author and the judges can read. */
export function answerInWords(answer: unknown, language: Language): string {
  function wordsOf(value: unknown, key = ''): string[] {
    const name = partNames[language][key]
    if (typeof value === 'object') return Object.entries(value ?? {}).flatMap(([part, each]) => wordsOf(each, part))
    if (typeof value === 'boolean') return value ? [`[${name ?? key}]`] : []
    if (typeof value === 'number') return [name ? `${name} ${value}` : String(value)]
    return typeof value === 'string' && value ? [value] : []
  }
  return Object.values(answer ?? {})
    .flat()
    .flatMap((item) => wordsOf(item).join(' · ') || [])
    .join('\n')
}
