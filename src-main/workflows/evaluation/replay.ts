import type { Arm, Dataset, Scores } from '@shared/contract/evaluation'
import type { Route } from '@shared/contract/providers'
import { FubiError } from '@shared/errors'
import type { Brief } from '../../agents/built-in'
import { judge } from '../../agents/declared/judging'
import { promptFile } from '../../agents/prompts'
import { structuredQuestion, type AgentQuestion, type PanelQuestion } from '../../agents/questions'
import { recordQuality } from '../../ledger/quality'
import { inRun } from '../../ledger/runs'
import { newId } from '../../store/ids'
import type { Session } from '../../store/store'
import type { Context } from '../context/assemble'
import { assignmentOf, contextForLedger, textMaterial } from '../context/assignment'
import { fitContext } from '../context/fitting'
import type { Services } from '../services'
import { answerInWords, questionOf, requestOf, structuredAgentOf, subjectOf, type Replay } from './tasks'

type Excess = (questions: readonly AgentQuestion[]) => Promise<number>

/** `usual` is the replay's context under the work's own settings, if that has been assembled. */
export function fitDraft(
  session: Session,
  replay: Replay,
  { route, promptVersion, budget, maxEntities }: Arm,
  excessOf: Excess,
  usual?: Context,
) {
  async function questionsOf(context: Context): Promise<[AgentQuestion]> {
    const question = await questionOf(session, context, replay, promptVersion)
    // A fallback would put another model's text under this arm's name.
    return [{ ...question, chain: route ? [route] : question.chain.slice(0, 1) }]
  }
  return fitContext(
    session,
    { ...requestOf(replay), budget: budget ?? undefined, maxEntities: maxEntities ?? undefined },
    questionsOf,
    excessOf,
    (budget ?? maxEntities) === null ? usual : undefined,
  )
}

const titles = { zh: ['评分标准', '甲稿', '乙稿'], en: ['Rubric', 'Draft A', 'Draft B'] } as const

export function fitJudging(
  session: Session,
  replay: Replay,
  { rubric }: Dataset,
  texts: readonly [string, string],
  route: Route,
  excessOf: Excess,
  usual?: Context,
) {
  async function questionsOf(context: Context) {
    const { language } = context.work
    const [standard, first, second] = titles[language]
    const points = rubric.map(({ name, description }, at) =>
      [`${at + 1}. ${name}`, description].filter(Boolean).join(' — '),
    )
    const more = [
      ...subjectOf(context, replay),
      ...textMaterial(standard, points.join('\n')),
      ...textMaterial(first, texts[0]),
      ...textMaterial(second, texts[1]),
    ]
    const { materials } = assignmentOf(context, more)
    const input = { heading: context.heading, criteria: rubric.length }
    const question = await structuredQuestion(session, replay.workId, judge, { language, materials, input }, 400)
    const task = replay.task ? [promptFile(language, `judge-${replay.task}`)] : []
    question.turns.at(-1)?.parts.push(...task)
    const asked: typeof question = { ...question, chain: [route] }
    return [asked] as const
  }
  return fitContext(session, requestOf(replay), questionsOf, excessOf, usual)
}

/** Does the task one way. The candidate is born decided, and marked so that it can never become text. */
export async function draftOnce({ store, runner }: Services, replay: Replay, arm: Arm, signal: AbortSignal) {
  const { workId, chapterId } = replay
  const { context, questions } = await fitDraft(store, replay, arm, (asked) => runner.excessOf(store, asked))
  const [question] = questions
  const candidateId = newId('candidate')
  return inRun(
    store,
    { workId, chapterId, candidateId, trigger: 'evaluation', context: contextForLedger(context) },
    async (run) => {
      const agent = structuredAgentOf(replay)
      const text = agent
        ? answerInWords(
            await runner.ask(agent, question as PanelQuestion<Brief>, { run, signal }),
            context.work.language,
          )
        : await runner.write(question, { run, signal }, () => undefined)
      await store.write(workId, async (tx) => {
        await tx.db
          .insertInto('candidates')
          .values({
            id: candidateId,
            workId,
            chapterId,
            text,
            baseHash: '',
            ...question.chain[0],
            purpose: 'evaluation',
            source: 'model',
            state: 'expired',
          })
          .execute()
      })
      return { candidateId, runId: run.id }
    },
  )
}

/** One judge's scores, in the order of `texts`. With `swapped`, it reads the second first. */
export async function judgeOnce(
  { store, runner }: Services,
  {
    replay,
    dataset,
    texts,
    route,
    swapped,
  }: { replay: Replay; dataset: Dataset; texts: [string, string]; route: Route; swapped: boolean },
  signal: AbortSignal,
): Promise<{ runId: string; scores: Scores; reason: string }> {
  const { workId, chapterId } = replay
  const inTurn = <Item>([a, b]: [Item, Item]): [Item, Item] => (swapped ? [b, a] : [a, b])
  const { context, questions } = await fitJudging(store, replay, dataset, inTurn(texts), route, (asked) =>
    runner.excessOf(store, asked),
  )
  return inRun(store, { workId, chapterId, trigger: 'evaluation', context: contextForLedger(context) }, async (run) => {
    const { first, second, reason } = await runner.ask(judge, questions[0], { run, signal })
    const scores = inTurn([first, second])
    if (
      scores.some((each) => each.length !== dataset.rubric.length || each.some((score) => !(score >= 1 && score <= 10)))
    )
      throw new FubiError(
        'bad_output',
        `${route.model} did not give a score from 1 to 10 for each point of the rubric.`,
        { provider: route.model },
      )
    const rubric = `${dataset.name} v${dataset.version}`
    const results = scores.map((each, arm) => ({
      ...{ judge: `judge:${'AB'.charAt(arm)}`, rubric, remarks: [], conclusion: 'scored' as const },
      score: each.reduce((sum, score) => sum + score, 0) / each.length,
    }))
    await recordQuality(store, run, results)
    return { runId: run.id, scores, reason }
  })
}
