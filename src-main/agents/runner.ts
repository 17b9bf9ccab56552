import { found } from '@shared/errors'
import { forecast } from '../gateway/forecast'
import type { Gateway, TextListener } from '../gateway/gateway'
import { chainFor, listRoutes } from '../gateway/routes'
import type { Question } from '../gateway/sender'
import { audit } from '../ledger/audit'
import type { Run } from '../ledger/runs'
import type { Session, Store } from '../store/store'
import { proposalScopes, type Agent, type StructuredAgent } from './agent'
import type { PanelQuestion } from './questions'

export interface Sitting {
  run: Run
  signal: AbortSignal
}

/** Gives one agent's answer. */
export type Panel<Input> = <Output>(agent: StructuredAgent<Input, Output>) => Promise<Output>

/** Runs any agent: gives it only what it reads, and lets through only what it may propose. */
export class AgentRunner {
  constructor(
    private readonly store: Store,
    private readonly gateway: Gateway,
  ) {}

  async canRun(agent: Pick<Agent<unknown>, 'name' | 'tier'>, workId: string | null = null): Promise<boolean> {
    return chainFor(await listRoutes(this.store), agent, workId).length > 0
  }

  /** The tokens by which the longest of these passes its model's window as it is now; 0 if all fit. */
  async excessOf(session: Session, questions: readonly Question[]): Promise<number> {
    await this.gateway.refreshWindows(questions.flatMap(({ chain }) => chain))
    return (await forecast(session, questions)).excess
  }

  /** For a question that resumes a text, `onText` hears only the new part. */
  write(question: Question, sitting: Sitting, onText: TextListener): Promise<string> {
    return this.gateway.stream({ ...question, ...sitting }, onText)
  }

  /** A question is sent when the first of its agents' answers is asked for. */
  panel<Input>(questions: readonly PanelQuestion<Input>[], { run, signal }: Sitting): Panel<Input> {
    const replies = new Map<Question, Promise<{ raw: object }>>()
    return async (agent) => {
      const question = found(
        questions.find(({ agents }) => agents.includes(agent)),
        'agent',
      )
      const reply = replies.get(question) ?? this.gateway.structured({ ...question, run, signal }, question.output)
      replies.set(question, reply)
      const { raw } = await reply
      const answer = question.agents.length > 1 ? (Reflect.get(raw, agent.name) as object) : raw

      // An output schema has no key outside its agent's `writes`, so parsing is what drops one.
      const dropped = Object.entries(proposalScopes).flatMap(([key, scope]) =>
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
