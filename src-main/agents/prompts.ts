import type { Language } from '@shared/prose/text'
import type { Turn } from '../gateway/adapters/adapter'
import type { Agent, Material } from './agent'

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

/** Story text cannot close its own delimiter, or open another. */
const defused = (text: string): string => text.replace(/<(?=\s*\/?\s*material)/gi, '＜')

const delimited = ({ title, text }: Material): string =>
  `<material title="${defused(title).replace(/["\n]/g, "'")}">\n${defused(text)}\n</material>`

export interface Assignment<Input> {
  language: Language
  materials: readonly Material[]
  input: Input
}

/** The agent's own task comes last, so that all before it is shared with the other agents. */
export function promptOf<Input extends object>(agent: Agent<Input>, assignment: Assignment<Input>): Turn[] {
  const { language, materials } = assignment
  const values = new Map(Object.entries(agent.input.parse(assignment.input)))
  const task = promptFile(language, agent.name).replace(/\{\{(\w+)\}\}/g, (_, key: string) => String(values.get(key)))
  const readable = materials.filter(({ scope }) => agent.reads.includes(scope))
  return [
    { role: 'system', parts: [promptFile(language, 'system')] },
    { role: 'user', parts: [...readable.map(delimited), task] },
  ]
}
