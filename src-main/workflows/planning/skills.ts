import { z } from 'zod'
import type { Args, HandlersOf } from '@shared/contract'
import { agentNameOf, assertSkillSize, badSkill, parseSkill, type SkillFile } from '@shared/contract/skill-file'
import { checked, found, FubiError, messageOf } from '@shared/errors'
import type { Language } from '@shared/prose/text'
import type { AnyAgent, StructuredAgent } from '../../agents/agent'
import { placeholdersIn, templateOf } from '../../agents/prompts'
import { isShipped, registered, registryOf } from '../../agents/registry'
import { resultKey, skillAgent } from '../../agents/skill'
import { activate, addVersion, atVersion, settingsOf } from '../../agents/versions'
import type { Session } from '../../store/store'
import { orderOf } from '../../story/manuscript/order'
import { workOf } from '../../story/manuscript/works'
import { planWording } from '../context/plan-wording'
import type { Services } from '../services'
import type { NewSuggestion } from '../proposals/batches'
import { planningTask, nextPosition } from './briefed-run'

const answerTokens = 1000

/** A skill that was copied from a chat comes in one. */
const codeFence = /^\s*```\w*|```\s*$/g

/** A skill that is new to the library. A mark that no input fills would reach the model as it is. */
function usable(file: unknown): SkillFile {
  const skill = parseSkill(file)
  const keys = ['brief', ...Object.keys(skill.input?.properties ?? {})]
  const mark = placeholdersIn(skill.prompt).find((key) => !keys.includes(key))
  if (mark === undefined) return skill
  throw badSkill(`prompt: no input is called "${mark}"`, {
    why: 'unknown_mark',
    mark: `{{${mark}}}`,
    known: keys.join(', '),
  })
}

async function readSkill(base64: string): Promise<SkillFile> {
  assertSkillSize(Buffer.byteLength(base64, 'base64'))
  const { text } = (await import('../files/read/decode')).decodeText(Buffer.from(base64, 'base64'))
  try {
    const skill = usable(JSON.parse(text.replace(codeFence, '')))
    skillAgent(skill)
    return skill
  } catch (error) {
    if (error instanceof FubiError) throw error
    const said = messageOf(error)
    throw badSkill(`it is not JSON (${said})`, { why: 'not_json', said })
  }
}

/** A file runs as it is: the settings of a stored skill of the same name do not apply to it. */
async function skillOf(session: Session, asked: Args<'skills.run'>['skill'], language: Language) {
  if (typeof asked === 'string') {
    const { agent, skill } = await registered(session, asked, language)
    return { agent, skill: found(skill, 'skill') }
  }
  const skill = usable(asked.file)
  return { agent: atVersion(skillAgent(skill), undefined), skill }
}

/** The input as words. A value that the prompt has no place for is added at its end. */
function withInput(agent: AnyAgent, skill: SkillFile, language: Language, given: object) {
  const values = new Map(Object.entries(given))
  const fields = Object.entries<{ title?: string }>({ brief: { title: '' }, ...skill.input?.properties })
  const input = Object.fromEntries(fields.map(([key]) => [key, [values.get(key) ?? ''].flat().join(', ')]))
  const template = templateOf(agent, language)
  const unplaced = fields.filter(([key]) => input[key] && !placeholdersIn(template).includes(key))
  const lines = unplaced.map(([key, { title = key }]) => `${title && `${title}: `}${input[key]}`)
  const examples = skill.examples?.map((text) => `${planWording[language].example}\n${text}`) ?? []
  const prompts = { [language]: [template, ...lines, ...examples].join('\n\n') }
  return { input, ready: { ...agent, prompts, input: z.record(z.string(), z.string()) } }
}

const words = z.union([z.string(), z.number(), z.boolean()]).transform(String).catch('')
const listed = z.array(z.record(z.string(), z.unknown()).or(z.string().transform((text) => ({ text })))).catch([])

/** A skill may shape what it proposes in its own way, so each item gives what it has. */
function proposalsIn(output: Record<string, unknown>, position: number): NewSuggestion[] {
  const each = (key: string) => listed.parse(output[key]) as Record<string, unknown>[]
  const first = (item: Record<string, unknown>, ...keys: string[]) =>
    keys.map((key) => words.parse(item[key])).find(Boolean) ?? ''
  return [
    ...each('entities').map(({ name, type, text, ...fields }): NewSuggestion => {
      const facts = Object.entries(fields).flatMap(([field, values]) =>
        [values].flat().map((value) => ({ field, value: words.parse(value) })),
      )
      return { item: { kind: 'entity', name: words.parse(name ?? text), type: words.parse(type) || undefined, facts } }
    }),
    ...each('threads').map((thread): NewSuggestion => {
      const importance = thread.importance === 'major' ? 'major' : 'minor'
      const told = { note: first(thread, 'note', 'description'), payoff: first(thread, 'payoff') }
      return { item: { kind: 'thread', title: first(thread, 'title', 'name', 'text'), importance, ...told } }
    }),
    ...each('outline').map((plan, at): NewSuggestion => {
      return {
        item: { kind: 'plan', title: first(plan, 'title'), text: first(plan, 'beats', 'text') },
        position: position + at,
      }
    }),
    ...each('rules').map((rule): NewSuggestion => ({ item: { kind: 'rule', text: first(rule, 'text', 'rule') } })),
  ]
}

/** With no `input` it can only be quoted, as it is before its form is filled in. */
export async function skillTask(
  services: Services,
  { workId, afterId, trial, ...asked }: Omit<Args<'skills.run'>, 'input'> & { input?: object },
) {
  const { store } = services
  const work = await workOf(store, workId)
  const { agent, skill } = await skillOf(store, asked.skill, work.language)
  const { input, ready } = withInput(agent, skill, work.language, asked.input ? checked(agent.input, asked.input) : {})
  const position = afterId
    ? (await orderOf(store, workId)).get(afterId).position + 1
    : await nextPosition(store, workId)
  const request = { work, position, focus: Object.values(input).join('\n'), input, outputTokens: answerTokens }

  const inventsEntries = !trial && skill.writes.includes('entities')
  return planningTask(services, ready, { ...request, trigger: 'skill', inventsEntries }, async (briefed) => {
    if (!ready.output) return { output: await briefed.write(ready), suggested: 0 }
    const answer = await briefed.ask(ready as StructuredAgent<typeof input, Record<string, unknown>>, input)
    const bare = skill.output?.type !== 'object' && skill.writes.length === 0
    const batch = { source: 'skill' as const, label: skill.title ?? skill.name }
    const { suggested } = await briefed.suggest(batch, trial ? [] : proposalsIn(answer, position))
    return { output: bare ? answer[resultKey] : answer, suggested }
  })
}

export function skillHandlers(services: Services): HandlersOf<'skills'> {
  const { store } = services
  const answers = new Map<string, { output: unknown }>()
  const stored = async (session: Session, skill: SkillFile) =>
    (await registryOf(session, 'en')).find(({ agent, own }) => own && agent.name === agentNameOf(skill))?.agent

  return {
    async 'skills.inspect'({ base64 }) {
      const skill = await readSkill(base64)
      return { skill, replaces: (await stored(store, skill)) !== undefined }
    },

    async 'skills.export'({ name, language }) {
      const { skill } = await skillOf(store, name, language)
      const { safeName } = await import('../files/write/file')
      const base64 = Buffer.from(`${JSON.stringify(skill, null, 2)}\n`).toString('base64')
      return { fileName: `${safeName(skill.name)}.skill.json`, base64 }
    },

    'skills.save': ({ file }) =>
      store.write(null, async (tx) => {
        const skill = usable(file)
        const agent = skillAgent(skill)
        const { name } = agent
        if (isShipped(name))
          throw badSkill(`name: "${skill.name}" is a skill that comes with Fubi; choose another`, {
            why: 'name_shipped',
            name: skill.name,
          })
        const settings = { ...settingsOf((await stored(tx, skill)) ?? agent), tier: skill.tier }
        const version = await addVersion(tx, name, { prompts: {}, settings, skill, note: '' })
        await activate(tx, name, version)
        return { name, version }
      }),

    'skills.answer': ({ workId, agent, trial }) => Promise.resolve(answers.get([workId, agent, trial].join()) ?? null),

    async 'skills.run'(asked) {
      const { workId, skill, trial } = asked
      const result = await (await skillTask(services, asked)).run()
      const agent = typeof skill === 'string' ? skill : agentNameOf(usable(skill.file))
      answers.set([workId, agent, trial].join(), { output: result.output })
      store.emit({ type: 'changed', changes: [{ topic: 'jobs', workId }] })
      return result
    },
  }
}
