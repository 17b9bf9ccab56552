import type { Language } from '@shared/prose/text'
import type { Turn } from '../gateway/adapters/adapter'
import type { Agent, Material } from './agent'
import type { VersionChoice } from './versions'

const files = import.meta.glob<string>('../../resources/prompts/*/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export function promptFile(language: Language, name: string): string {
  const text = files[`../../resources/prompts/${language}/${name}.md`]
  if (!text) throw new Error(`There is no prompt ${language}/${name}`)
  return text.trim()
}

/** Replaces the `<` of any material tag in story text, so that the text cannot end its own block or open another. */
const escapeMaterialTags = (text: string): string => text.replace(/<(?=\s*\/?\s*material)/gi, '＜')

const delimited = ({ title, text }: Material): string =>
  `<material title="${escapeMaterialTags(title).replace(/["\n]/g, "'")}">\n${escapeMaterialTags(text)}\n</material>`

/**
 * Asks the model to start by repeating these words, the last of the text that it continues, so that the join is exact.
 */
export const leadInPrompt = (language: Language, words: string): string =>
  promptFile(language, 'lead-in').replace('{{words}}', () => escapeMaterialTags(words))

/** What an agent is given for one task: the story's material, and the input that fills its prompt. */
export interface Assignment<Input> {
  language: Language
  materials: readonly Material[]
  input: Input
  versions?: VersionChoice
}

export const templateOf = ({ name, prompts }: Agent<unknown>, language: Language): string =>
  prompts?.[language] ?? promptFile(language, name)

const placeholder = /\{\{\s*([\p{L}\p{N}_-]+)\s*\}\}/gu

export const placeholdersIn = (template: string): string[] =>
  Array.from(template.matchAll(placeholder), ([, key = '']) => key)

/**
 * The agent's prompt with its placeholders filled. Only the input fills them, so an edited prompt cannot pull in more
 * of the story.
 */
function taskOf<Input extends object>(agent: Agent<Input>, { language, input }: Assignment<Input>): string {
  const values = new Map(Object.entries(agent.input.parse(input)))
  const filled = (whole: string, key: string) => (values.has(key) ? String(values.get(key)) : whole)
  return escapeMaterialTags(templateOf(agent, language).replace(placeholder, filled))
}

/** The task comes last, so that all before it is shared with the other agents. */
function turnsOf(
  { reads, system = 'system' }: Agent<unknown>,
  { language, materials }: Assignment<unknown>,
  task: string[],
): Turn[] {
  const readable = materials.filter(({ scope }) => reads.includes(scope))
  const common = readable.findLastIndex((material) => material.common) + 1
  return [
    { role: 'system', parts: [promptFile(language, system)] },
    { role: 'user', parts: [...readable.map(delimited), ...task], shared: readable.length, common },
  ]
}

export const promptOf = <Input extends object>(agent: Agent<Input>, assignment: Assignment<Input>): Turn[] =>
  turnsOf(agent, assignment, [taskOf(agent, assignment)])

/** One prompt for several agents, which all read what `reader` does. */
export function jointPromptOf<Input extends object>(
  reader: Agent<Input>,
  agents: readonly Agent<Input>[],
  assignment: Assignment<Input>,
): Turn[] {
  const tasks = agents.map((agent) => `# ${agent.name}\n${taskOf(agent, assignment)}`)
  return turnsOf(reader, assignment, [promptFile(assignment.language, 'economy'), ...tasks])
}
