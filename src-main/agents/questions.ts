import { z } from 'zod'
import type { AgentSettings } from '@shared/contract/agents'
import type { Route } from '@shared/contract/providers'
import { found } from '@shared/errors'
import { chainFor, chainIn, listRoutes } from '../gateway/routes'
import type { Question } from '../gateway/sender'
import { outputSchema, sharedSchema } from '../gateway/structured'
import { hashOf } from '../store/ids'
import type { Session } from '../store/store'
import type { Agent, StructuredAgent } from './agent'
import { jointPromptOf, leadInPrompt, promptFile, promptOf, templateOf, type Assignment } from './prompts'
import { settingsOf, versionsInForce } from './versions'

/** A call that is ready to be priced or sent: the prompt, the models to try, and the agent's settings. */
export type AgentQuestion = Question & Partial<AgentSettings>

/** Unfinished prose, and its last words, which the reply is to open with. */
export interface Resumption {
  text: string
  leadIn: string
}

export interface PanelOptions {
  /** Asks the agents in one call. */
  economy?: boolean
  /** The model that wrote the text under review. */
  writtenBy?: Route
}

/** One call that answers for one agent, or in economy mode for several, each under its name. */
export interface PanelQuestion<Input> extends AgentQuestion {
  agents: StructuredAgent<Input, unknown>[]
  output: z.ZodType
}

/** A hash of the prompts' own words, after the numbers of the author's versions if there are any: `v3:9f2c…`. */
function versionOf({ language }: Assignment<unknown>, agents: readonly Agent<unknown>[]): string {
  const files = [agents[0]?.system ?? 'system', ...(agents.length > 1 ? ['economy'] : [])]
  const words = [
    ...files.map((name) => promptFile(language, name)),
    ...agents.map((each) => templateOf(each, language)),
  ]
  const hash = hashOf(words.join('')).slice(0, 12)
  return agents.some(({ version }) => version) ? `v${agents.map(({ version }) => version).join('+')}:${hash}` : hash
}

/** Gives the function that gives an agent's models, as the settings are now. */
export async function chainsInForce(session: Session, workId: string | null) {
  const [rows, inForce] = [await listRoutes(session), await versionsInForce(session)]
  return (agent: Pick<Agent<unknown>, 'name' | 'tier'>): Route[] => chainFor(rows, inForce(agent), workId)
}

/** An answer's length goes with the number of its fields. */
const answerTokensPerSchemaCharacter = 0.6

/**
 * The call that asks an agent for prose, or with `resume` for the rest of it. `outputTokens` is the length of the whole
 * text.
 */
export async function proseQuestion<Input extends object>(
  session: Session,
  workId: string | null,
  declared: Agent<Input>,
  assignment: Assignment<Input>,
  outputTokens: number,
  resume?: Resumption,
): Promise<AgentQuestion> {
  const agent = (await versionsInForce(session, assignment.versions))(declared)
  const turns = promptOf(agent, assignment)
  // Some models refuse a prompt that ends with their own turn.
  if (resume)
    turns.push(
      { role: 'assistant', parts: [resume.text] },
      {
        role: 'user',
        parts: [promptFile(assignment.language, 'continue'), leadInPrompt(assignment.language, resume.leadIn)],
      },
    )
  const chain = chainFor(await listRoutes(session), agent, workId)
  return {
    agent: agent.name,
    ...settingsOf(agent),
    promptVersion: versionOf(assignment, [agent]),
    chain,
    turns,
    outputTokens,
  }
}

/**
 * The calls that give one assignment to several agents: one for each agent, or in economy mode one for all that read
 * the same and have no model of their own.
 */
export async function panelQuestions<Input extends object>(
  session: Session,
  workId: string | null,
  declared: readonly StructuredAgent<Input, unknown>[],
  assignment: Assignment<Input>,
  { economy, writtenBy }: PanelOptions = {},
): Promise<PanelQuestion<Input>[]> {
  const agents = declared.map(await versionsInForce(session, assignment.versions))
  const rows = await listRoutes(session)
  const chainOf = (agent: Agent<Input>) => chainFor(rows, agent, workId)
  // Economy mode joins agents of different tiers, but an agent that has a model of its own keeps it.
  const groupOf = (agent: Agent<Input>) =>
    JSON.stringify([agent.reads, economy ? chainIn(rows, { agent: agent.name }) : chainOf(agent)[0]])

  return agents.flatMap((agent) => {
    const group = agents.filter((other) => groupOf(other) === groupOf(agent))
    const joint = economy && group.length > 1
    if (joint && agent !== (group.find(({ tier }) => tier === 'analyst') ?? group[0])) return []

    const name = joint ? 'economy' : agent.name
    const asked = joint ? group : [agent]
    const output = joint ? z.object(Object.fromEntries(group.map((each) => [each.name, each.output]))) : agent.output
    const own = outputSchema(name.replace(/[^\w-]/g, '_').slice(0, 64), output)
    const shared = !joint && group.length > 1 ? sharedSchema(group.map((each) => each.output)) : undefined
    return {
      agent: name,
      agents: asked,
      ...settingsOf(agent),
      chain: chainOf(agent),
      output,
      promptVersion: versionOf(assignment, asked),
      turns: joint ? jointPromptOf(agent, group, assignment) : promptOf(agent, assignment),
      shape: { own, shared, cachedBy: writtenBy },
      outputTokens: Math.ceil(JSON.stringify(own.json).length * answerTokensPerSchemaCharacter),
    }
  })
}

/** The call that puts an assignment to one agent. Without `outputTokens`, its schema says how long the answer is. */
export async function structuredQuestion<Input extends object>(
  session: Session,
  workId: string | null,
  agent: StructuredAgent<Input, unknown>,
  assignment: Assignment<Input>,
  outputTokens?: number,
): Promise<PanelQuestion<Input>> {
  const question = found((await panelQuestions(session, workId, [agent], assignment))[0], 'agent')
  return { ...question, outputTokens: outputTokens ?? question.outputTokens }
}
