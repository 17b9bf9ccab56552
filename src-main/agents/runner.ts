import type { Route } from '@shared/contract/providers'
import type { Gateway, ModelRequest, TextListener } from '../gateway/gateway'
import { audit } from '../ledger/audit'
import type { Run } from '../ledger/runs'
import { hashOf } from '../store/ids'
import type { Store } from '../store/store'
import { proposalScopes, type Agent, type StructuredAgent } from './agent'
import { promptFile, promptOf, type Assignment } from './prompts'

export interface Task<Input> extends Assignment<Input> {
  run: Run
  signal: AbortSignal
}

function requestOf<Input extends object>(agent: Agent<Input>, task: Task<Input>): ModelRequest {
  const { run, signal, language } = task
  const promptVersion = hashOf(promptFile(language, 'system') + promptFile(language, agent.name)).slice(0, 12)
  return { run, signal, agent: agent.name, tier: agent.tier, promptVersion, turns: promptOf(agent, task) }
}

/** Runs any agent: gives it only what it reads, and lets through only what it may propose. */
export class AgentRunner {
  constructor(
    private readonly store: Store,
    private readonly gateway: Gateway,
  ) {}

  canRun({ tier }: Pick<Agent<unknown>, 'tier'>): Promise<boolean> {
    return this.gateway.serves(tier)
  }

  /** With `resume`, the model that wrote `text` goes on from its end, and `onText` hears only the new part. */
  write<Input extends object>(
    agent: Agent<Input>,
    task: Task<Input>,
    onText: TextListener,
    resume?: { text: string; route: Route },
  ): Promise<string> {
    const request = requestOf(agent, task)
    if (resume) {
      request.route = resume.route
      // Some models refuse a prompt that ends with their own turn.
      request.turns.push(
        { role: 'assistant', parts: [resume.text] },
        { role: 'user', parts: [promptFile(task.language, 'continue')] },
      )
    }
    return this.gateway.stream(request, onText)
  }

  async ask<Input extends object, Output>(agent: StructuredAgent<Input, Output>, task: Task<Input>): Promise<Output> {
    // An output schema has no key outside its agent's `writes`, so parsing is what drops one.
    const { value, raw } = await this.gateway.structured(requestOf(agent, task), agent.output)
    const dropped = Object.entries(proposalScopes).flatMap(([key, scope]) =>
      key in raw && !agent.writes.includes(scope) ? [key] : [],
    )
    if (dropped.length > 0) {
      const detail = { agent: agent.name, runId: task.run.id, dropped }
      await audit(this.store, { workId: task.run.workId, actor: 'system', action: 'agent.blocked', detail })
    }
    return value
  }
}
