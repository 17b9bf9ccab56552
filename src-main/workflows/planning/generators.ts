import type { z } from 'zod'
import type { Args } from '@shared/contract'
import { characterGenerator, vetter, worldbuilder } from '../../agents/declared/planning'
import type { Session } from '../../store/store'
import { rosterAsOf } from '../../story/kinds/entities/roster'
import { viewOf } from '../../story/kinds/facts/view'
import { workOf } from '../../story/manuscript/works'
import type { Services } from '../services'
import { consult, nextPosition } from './consultation'
import { entityItem } from './items'
import { lookalikeOf, type Profile } from './likeness'
import { entriesMaterial, vetted, type NewEntry } from './vetting'
import { planWording } from './wording'

type Character = z.infer<typeof characterGenerator.output>['characters'][number]

async function matterOf<Input extends { brief: string; count: number }>(
  session: Session,
  workId: string,
  input: Input,
  tokensEach: number,
) {
  const [work, position] = [await workOf(session, workId), await nextPosition(session, workId)]
  const outputTokens = input.count * tokensEach
  const briefing = { work, position, focus: input.brief, withNotes: true }
  return { ...briefing, trigger: 'generate' as const, input, outputTokens, checkedBy: vetter }
}

/** Each hard rule is an entry of its own, which the author ticks by itself. */
export async function suggestWorld(services: Services, { workId, ...input }: Args<'generate.world'>) {
  const matter = await matterOf(services.store, workId, input, 250)
  return consult(services, worldbuilder, matter, async (consultation) => {
    const { entities } = await consultation.ask(worldbuilder, input)
    const items = entities.flatMap((entity) => [
      entityItem(entity),
      ...entity.rules.map(({ name, text }) => entityItem({ name, type: 'rule', description: text })),
    ])
    const entries = items.map((item) => ({ item }))
    return consultation.suggest(
      { source: 'world', label: input.brief },
      await vetted(consultation, matter.work.language, entries),
    )
  })
}

const told = ['description', 'appearance', 'speech', 'motive', 'backstory'] as const

const profileOf = (character: Character): Profile => ({
  ...character,
  text: told.map((key) => character[key]).join('\n'),
})

async function castProfiles(session: Session, workId: string): Promise<Profile[]> {
  const known = await rosterAsOf(session, { workId })
  const view = await viewOf(session, workId, known)
  const cast = known.where(({ type }) => view.catalog.isA(type, 'character'))
  const only: string[] = [...told, 'traits']
  return (await view.cards(cast, { only, sees: ({ key }) => only.includes(key) })).map(({ name, fields }) => {
    const valuesOf = (key: string) => fields.find(({ field }) => field === key)?.values.map(({ text }) => text) ?? []
    return { name, traits: valuesOf('traits'), text: told.flatMap(valuesOf).join('\n') }
  })
}

function entryOf(character: Character, alike?: Profile): NewEntry {
  const { name, role, traits, secret, ending, relations } = character
  const facts = [
    ...told.map((field) => ({ field, value: character[field] })),
    ...traits.map((value) => ({ field: 'traits', value })),
    ...[
      { field: 'secret', value: secret },
      { field: 'arcEnd', value: ending },
    ],
  ]
  const item = {
    kind: 'entity' as const,
    name,
    type: 'character',
    role,
    facts,
    relations: relations.filter(({ to, type }) => to.trim() && type.trim()),
  }
  return { item, doubts: alike ? [{ kind: 'alike', about: alike.name, evidence: null }] : [] }
}

/**
 * All that the model makes are suggested, even beyond the count, since the author's wishes may name more. Those whom
 * code finds too like somebody else are asked for once more. Any that still are come with a conflict.
 */
export async function suggestCharacters(services: Services, { workId, ...input }: Args<'generate.characters'>) {
  const matter = await matterOf(services.store, workId, input, 400)
  const words = planWording[matter.work.language]
  return consult(services, characterGenerator, matter, async (consultation) => {
    const others = await castProfiles(services.store, workId)
    const kept: NewEntry[] = []
    const sift = (characters: readonly Character[]) =>
      characters.flatMap((character) => {
        const alike = lookalikeOf(profileOf(character), others)
        if (alike) return { character, alike }
        others.push(profileOf(character))
        kept.push(entryOf(character))
        return []
      })

    let copies = sift((await consultation.ask(characterGenerator, input)).characters)
    if (copies.length > 0) {
      const brief = [input.brief, ...copies.map(({ character, alike }) => words.tooAlike(character.name, alike.name))]
      const again = { ...input, count: copies.length, brief: brief.join('\n') }
      const settled = kept.length > 0 ? [entriesMaterial(words.kept, kept)] : []
      // If this fails, the first answer still stands.
      const second = await consultation.ask(characterGenerator, again, settled).catch(() => ({ characters: [] }))
      const replacements = second.characters.slice(0, copies.length)
      copies = [...sift(replacements), ...copies.slice(replacements.length)]
      sift(second.characters.slice(replacements.length))
    }
    const entries = [...kept, ...copies.map(({ character, alike }) => entryOf(character, alike))]
    return consultation.suggest(
      { source: 'cast', label: input.brief },
      await vetted(consultation, matter.work.language, entries),
    )
  })
}
