import type { Route } from '@shared/contract/providers'
import { found, FubiError } from '@shared/errors'
import { estimateTokens } from '@shared/prose/text'
import { excessOverWindow } from '../gateway/forecast'
import type { Gateway, TextListener } from '../gateway/gateway'
import { audit } from '../ledger/audit'
import type { Run } from '../ledger/runs'
import type { Session, Store } from '../store/store'
import { proposalScopes, type Agent, type StructuredAgent } from './agent'
import { chainsInForce, type AgentQuestion, type PanelQuestion } from './questions'

/** The run that a call is recorded in, and the signal that stops it. */
export interface Sitting {
  run: Run
  signal: AbortSignal
}

/** Gives the answer of any one of the agents that were asked together. */
export type Panel<Input> = <Output>(agent: StructuredAgent<Input, Output>) => Promise<Output>

const promptTokens = ({ turns }: AgentQuestion): number => estimateTokens(turns.flatMap(({ parts }) => parts).join(''))

/** By how many tokens the prompt passes the budget that the author set for its agent; 0 or less if it fits. */
export const overBudget = (question: AgentQuestion): number =>
  question.budget ? promptTokens(question) - question.budget : 0

/** Asks within the budget and the time that the author has set for the agent. */
async function withinLimits<T>(
  question: AgentQuestion,
  signal: AbortSignal,
  ask: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { agent, budget, timeoutSeconds: seconds } = question
  if (budget && overBudget(question) > 0) {
    const needed = promptTokens(question)
    const message = `Nothing was sent: the prompt has about ${needed} tokens, and the budget set for ${agent} is ${budget}.`
    throw new FubiError('over_budget', message, { agent, needed, budget })
  }
  if (!seconds) return ask(signal)
  const clock = new AbortController()
  const late = new FubiError('too_slow', `${agent} took longer than the ${seconds} s set for it.`, { agent, seconds })
  const timer = setTimeout(() => clock.abort(late), seconds * 1000)
  return ask(AbortSignal.any([signal, clock.signal])).finally(() => clearTimeout(timer))
}

/** Runs any agent: gives it only what it reads, and lets through only what it may propose. */
export class AgentRunner {
  constructor(
    private readonly store: Store,
    private readonly gateway: Gateway,
  ) {}

  async chainOf(agent: Pick<Agent<unknown>, 'name' | 'tier'>, workId: string | null): Promise<Route[]> {
    return (await chainsInForce(this.store, workId))(agent)
  }

  async canRun(agent: Pick<Agent<unknown>, 'name' | 'tier'>, workId: string | null = null): Promise<boolean> {
    return (await this.chainOf(agent, workId)).length > 0
  }

  /** The tokens by which the longest of these passes its budget, or its model's window as it is now; 0 if all fit. */
  async excessOf(session: Session, questions: readonly AgentQuestion[]): Promise<number> {
    await this.gateway.refreshWindows(questions.flatMap(({ chain }) => chain))
    return Math.max(await excessOverWindow(session, questions), ...questions.map(overBudget))
  }

  /** Streams an agent's prose. For a question that resumes a text, `onText` gets only the new part. */
  write(question: AgentQuestion, sitting: Sitting, onText: TextListener): Promise<string> {
    return withinLimits(question, sitting.signal, (signal) =>
      this.gateway.stream({ ...question, run: sitting.run, signal }, onText),
    )
  }

  /** The answer of one agent that is asked alone. */
  ask<Input, Output>(
    agent: StructuredAgent<Input, Output>,
    question: PanelQuestion<Input>,
    sitting: Sitting,
  ): Promise<Output> {
    return this.panel([question], sitting)(agent)
  }

  /**
   * Returns the function that gives each agent's answer. A question is sent once, when the first of its answers is
   * asked for.
   */
  panel<Input>(questions: readonly PanelQuestion<Input>[], sitting: Sitting): Panel<Input> {
    const { run } = sitting
    const replies = new Map<AgentQuestion, Promise<{ raw: object }>>()
    return async (agent) => {
      const question = found(
        questions.find(({ agents }) => agents.some(({ name }) => name === agent.name)),
        'agent',
      )
      const send = (signal: AbortSignal) => this.gateway.structured({ ...question, run, signal }, question.output)
      const reply = replies.get(question) ?? withinLimits(question, sitting.signal, send)
      replies.set(question, reply)
      const { raw } = await reply
      const answer = question.agents.length > 1 ? (Reflect.get(raw, agent.name) as object) : raw

      // An output schema has no key outside its agent's `writes`, so parsing is what drops one.
      const dropped = Object.entries(agent.proposes ?? proposalScopes).flatMap(([key, scope]) =>
        key in answer && !agent.writes.includes(scope) ? [key] : [],
      )
      if (dropped.length > 0) {
        const detail = { agent: agent.name, runId: run.id, dropped }
        await audit(this.store, { workId: run.workId, actor: 'system', action: 'agent.blocked', detail })
      }
      return agent.output.parse(answer)
    }
  }
}
