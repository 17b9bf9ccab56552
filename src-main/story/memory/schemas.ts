import { keyMeant } from '@shared/bible/synonyms'
import { builtInTypes, completed } from '@shared/bible/built-in-types'
import { badValue, Catalog, readValue, type FieldDef, type Root, type TypeDef } from '@shared/bible/schema'
import type { HandlersOf } from '@shared/contract'
import { found, FubiError, invalid, misuse } from '@shared/errors'
import { audit } from '../../ledger/audit'
import { wordsOnly } from '@shared/prose/quotes'
import type { Language } from '@shared/prose/text'
import { cachedPerWork } from '../../store/cache'
import type { Session, Store, Tx } from '../../store/store'
import { workOf } from '../manuscript/works'

async function allVersions(session: Session, workId: string): Promise<(TypeDef & { version: number })[]> {
  const { language } = await workOf(session, workId)
  const saved = await session.db
    .selectFrom('schemas')
    .select(['key', 'label', 'parent', 'fields', 'version'])
    .where('workId', '=', workId)
    .orderBy('version')
    .orderBy('key')
    .execute()
  return [
    ...builtInTypes(language).map((type) => ({ ...type, version: 0 })),
    ...saved.map((type) => completed(type, language)),
  ]
}

export const typesOf = cachedPerWork(['schemas'], async (session, workId) => {
  const types = [...new Map((await allVersions(session, workId)).map((type) => [type.key, type])).values()]
  return { types, catalog: new Catalog(types) }
})

export const catalogOf = async (session: Session, workId: string): Promise<Catalog> =>
  (await typesOf(session, workId)).catalog

function assertFits(catalog: Catalog, { key, parent, fields }: TypeDef): void {
  const root = catalog.lineage(key)[0]?.key
  const newRoot = parent === null ? key : catalog.lineage(parent)[0]?.key
  if (parent !== null && catalog.isA(parent, key))
    throw new FubiError('circular', `"${key}" cannot inherit from itself.`)
  if (root ? root !== newRoot : !parent || !['entity', 'relation', 'event'].includes(newRoot ?? '')) {
    throw misuse(`"${key}" cannot inherit from "${parent ?? 'nothing'}".`)
  }
  for (const [at, field] of fields.entries()) {
    if (fields.findIndex((other) => other.key === field.key) < at)
      throw invalid('field_twice', `"${field.label}" is there twice.`, { name: field.label })
    if (field.kind === 'enum' && field.options.length === 0)
      throw invalid('no_choices', `"${field.label}" has no choices.`, { name: field.label })
    if ((field.min ?? -Infinity) > (field.max ?? Infinity))
      throw invalid('bounds_reversed', `The bounds of "${field.label}" are the wrong way round.`, { name: field.label })
    if (field.initial) storedValue(field, field.initial)
  }
}

export async function saveType(tx: Tx, workId: string, { key, label, parent, fields }: TypeDef): Promise<void> {
  const { types, catalog } = await typesOf(tx, workId)
  assertFits(catalog, { key, label, parent, fields })
  const version = (types.find((type) => type.key === key)?.version ?? 0) + 1
  await tx.db
    .insertInto('schemas')
    .values({ workId, key, version, label, parent, fields: JSON.stringify(fields) })
    .execute()
  await audit(tx, { workId, actor: 'author', action: 'schema.save', detail: { key, version } })
}

/** Adds a field to a type, or replaces the one that has its key. */
export async function saveField(tx: Tx, workId: string, type: string, field: FieldDef): Promise<void> {
  const own = found((await catalogOf(tx, workId)).get(type), 'type')
  const fields = [...new Map([...own.fields, field].map((each) => [each.key, each])).values()]
  await saveType(tx, workId, { ...own, fields })
}

/** The key of the type under `root` that has this key or label, which is added if there is none. */
export async function ensureType(tx: Tx, workId: string, root: Root, word: string): Promise<string> {
  const catalog = await catalogOf(tx, workId)
  const kin = catalog.types.filter(({ key }) => catalog.isA(key, root))
  const known = namedBy(kin, word)
  if (known) return known.key
  const key = catalog.get(word) ? `${root}:${word}` : word
  await saveType(tx, workId, { key, label: word, parent: root, fields: [] })
  return key
}

/** The type or field with this key or label, or else with one that differs only in form, or else is a synonym. */
export function namedBy<Named extends { key: string; label: string }>(all: readonly Named[], word: string) {
  const bare = wordsOnly(word)
  return (
    all.find(({ key }) => key === word) ??
    all.find(({ label }) => label === word) ??
    all.find(({ key, label }) => bare && [key, label].some((each) => wordsOnly(each) === bare)) ??
    all.find(({ key }) => keyMeant([key], word))
  )
}

/** `readValue`, which throws for what the field cannot hold. */
export function storedValue(field: FieldDef, text: string): string {
  const value = readValue(field, text)
  if (value === undefined) throw badValue(field, text)
  return value
}

/** A relation's or an event's values as they are stored. Empty ones are left out. */
export function readValues(catalog: Catalog, type: string, values: Record<string, string>): Record<string, string> {
  const given = Object.entries(values).filter(([, value]) => value.trim())
  return Object.fromEntries(
    given.map(([word, text]) => {
      const field = catalog.field(type, word)
      if (!field)
        throw invalid('unknown_field', `"${catalog.label(type)}" has no field "${word}".`, {
          type: catalog.label(type),
          name: word,
        })
      return [field.key, storedValue(field, text)]
    }),
  )
}

export function schemaHandlers(store: Store): HandlersOf<'schemas'> {
  return {
    'schemas.list': async ({ workId }) => (await typesOf(store, workId)).types,
    'schemas.history': async ({ workId, key }) => (await allVersions(store, workId)).filter((type) => type.key === key),
    'schemas.save': ({ workId, type }) => store.write(workId, (tx) => saveType(tx, workId, type)),
  }
}

/**
 * The types and fields that the author has added and that a model may fill, as a line for each type. Counters are left
 * out: a later chapter may have made one, and those that hold are on the cards.
 */
export function customFieldsOf(catalog: Catalog, language: Language): string[] {
  const [colon, list] = language === 'zh' ? ['：', '；'] : [': ', '; ']
  const builtIn = new Set(builtInTypes(language).flatMap(({ fields }) => fields.map(({ key }) => key)))
  return catalog.types.flatMap(({ key, label }) => {
    const own = catalog.isA(key, 'entity') ? catalog.fieldsOf(key).filter((field) => !builtIn.has(field.key)) : []
    const open = own.filter(({ sent, editable, plan, kind }) => sent && editable && !plan && kind !== 'counter')
    const names = open.map(({ label, options, kind, pattern, refersTo }) => {
      const takes = [
        kind === 'list' && '+',
        options.map((option) => option.label).join('/'),
        pattern && `/${pattern}/`,
        refersTo && catalog.label(refersTo),
      ].filter(Boolean)
      return takes.length > 0 ? `${label} (${takes.join(' ')})` : label
    })
    const isOwnType = catalog.isA(key, 'entity') && !builtInTypes(language).some((type) => type.key === key)
    return names.length > 0 ? label + colon + names.join(list) : isOwnType ? label : []
  })
}
