import { z } from 'zod'
import type { Route } from '@shared/contract/providers'
import { chainFor, chainIn, listRoutes } from '../gateway/routes'
import type { Question } from '../gateway/sender'
import { outputSchema, sharedSchema } from '../gateway/structured'
import { hashOf } from '../store/ids'
import type { Session } from '../store/store'
import type { Agent, StructuredAgent } from './agent'
import { jointPromptOf, promptFile, promptOf, type Assignment } from './prompts'

/** Unfinished prose, and the model that wrote it. */
export interface Resumption {
  text: string
  route: Route
}

export interface PanelOptions {
  /** Asks the agents in one call. */
  economy?: boolean
  /** The model that wrote the text under review. */
  writtenBy?: Route
}

/** One call that answers for one agent, or in economy mode for several, each under its name. */
export interface PanelQuestion<Input> extends Question {
  agents: StructuredAgent<Input, unknown>[]
  output: z.ZodType
}

const versionOf = ({ language }: Assignment<unknown>, names: string[]): string =>
  hashOf(['system', ...names].map((name) => promptFile(language, name)).join('')).slice(0, 12)

/** An answer's length goes with the number of its fields. */
const answerTokensPerSchemaCharacter = 0.6

/** `outputTokens` is the length of the whole text. */
export async function proseQuestion<Input extends object>(
  session: Session,
  workId: string | null,
  agent: Agent<Input>,
  assignment: Assignment<Input>,
  outputTokens: number,
  resume?: Resumption,
): Promise<Question> {
  const turns = promptOf(agent, assignment)
  // Some models refuse a prompt that ends with their own turn.
  if (resume)
    turns.push(
      { role: 'assistant', parts: [resume.text] },
      { role: 'user', parts: [promptFile(assignment.language, 'continue')] },
    )
  const chain = resume ? [resume.route] : chainFor(await listRoutes(session), agent, workId)
  return {
    agent: agent.name,
    tier: agent.tier,
    promptVersion: versionOf(assignment, [agent.name]),
    chain,
    turns,
    outputTokens,
  }
}

/** The calls that put one assignment to several agents, made from their declarations. */
export async function panelQuestions<Input extends object>(
  session: Session,
  workId: string | null,
  agents: readonly StructuredAgent<Input, unknown>[],
  assignment: Assignment<Input>,
  { economy, writtenBy }: PanelOptions = {},
): Promise<PanelQuestion<Input>[]> {
  const rows = await listRoutes(session)
  const chainOf = (agent: Agent<Input>) => chainFor(rows, agent, workId)
  // In economy mode tiers give way, but an agent that has a model of its own keeps it.
  const groupOf = (agent: Agent<Input>) =>
    JSON.stringify([agent.reads, economy ? chainIn(rows, { agent: agent.name }) : chainOf(agent)[0]])

  return agents.flatMap((agent) => {
    const group = agents.filter((other) => groupOf(other) === groupOf(agent))
    const joint = economy && group.length > 1
    if (joint && agent !== (group.find(({ tier }) => tier === 'analyst') ?? group[0])) return []

    const name = joint ? 'economy' : agent.name
    const asked = joint ? group : [agent]
    const output = joint ? z.object(Object.fromEntries(group.map((each) => [each.name, each.output]))) : agent.output
    const own = outputSchema(name, output)
    const shared = !joint && group.length > 1 ? sharedSchema(group.map((each) => each.output)) : undefined
    return {
      ...{ agent: name, agents: asked, tier: agent.tier, chain: chainOf(agent), output },
      promptVersion: versionOf(assignment, [...new Set([name, ...asked.map((each) => each.name)])]),
      turns: joint ? jointPromptOf(agent, group, assignment) : promptOf(agent, assignment),
      shape: { own, shared, cachedBy: joint ? writtenBy : undefined },
      outputTokens: Math.ceil(JSON.stringify(own.json).length * answerTokensPerSchemaCharacter),
    }
  })
}
