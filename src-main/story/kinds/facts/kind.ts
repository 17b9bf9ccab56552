import { sql } from 'kysely'
import { isFreeText, showValue } from '@shared/bible/schema'
import { cachedByChapter } from '../../../store/cache'
import { derived } from '../../../store/derived'
import { catalogOf } from '../../memory/schemas'
import { rosterOf } from '../entities/roster'
import type { Kind } from '../kind'
import { file } from './file'
import { proposed } from './proposed'
import { figuresOf } from './tally'

const factValues = cachedByChapter(['facts'], ({ db }, workId) =>
  db
    .selectFrom('facts')
    .select(['id', 'subject', 'entityId', 'chapterId', 'field', 'value'])
    .where((eb) => eb('workId', '=', workId).and('retractedAt', 'is', null))
    .orderBy('seq'),
)

/** Most chapters have no match, and one look at all their values tells. */
const allValuesOf = derived((rows: readonly { value: string | null }[]) => rows.map(({ value }) => value).join('\n'))

export const facts: Kind<'facts'> = {
  columns: {
    subject: 'plain',
    entityId: { id: 'entities' },
    field: 'plain',
    op: 'plain',
    value: 'prose',
    canon: 'plain',
    total: 'plain',
    replaces: 'plain',
  },
  describe({ entityId, subject, field: key, op, value }, { catalog, language, colon, lineOf, typeOf }) {
    const field = catalog.field(typeOf(entityId) ?? subject, key)
    const shown = lineOf(value) || (field && value !== null ? showValue(field, value, language) : value)
    return `${lineOf(entityId) || catalog.label(subject)} · ${field?.label ?? key}${colon}${op === 'unset' ? '✕ ' : op === 'change' && Number(value) > 0 ? '+' : ''}${shown ?? ''}`
  },
  flagged: 'byQuote',
  proposed,
  file,
  orderMatters: { sharing: ['entityId', 'field'], when: sql`a.op <> 'add' OR b.op <> 'add'` },
  outlivesChapter: ({ canon }) => canon,
  // The numbers of a counter follow their quote only until its first words are forgotten.
  async beforeVouch({ db }, fact) {
    if (fact.op !== 'change' && !/^-?[\d.]+$/.test(fact.value ?? '')) return
    const { value, total } = figuresOf(fact)
    await db
      .updateTable('facts')
      .set({ value: String(value), total: total?.toString() ?? null })
      .where('id', '=', fact.id)
      .execute()
  },
  async search(session, workId, test) {
    const [{ byId }, catalog] = [await rosterOf(session, workId), await catalogOf(session, workId)]
    const rows = []
    for (const own of (await factValues(session, workId)).values())
      if (test(allValuesOf(own))) rows.push(...own.filter(({ value }) => value && test(value)))
    return rows.flatMap(({ id, subject, entityId, chapterId, field: key, value }) => {
      const entity = byId.get(entityId ?? '')
      const field = catalog.field(entity?.type ?? subject, key)
      if (!value || !field?.searchable || !isFreeText(field)) return []
      const label = `${entity?.name ?? catalog.label(subject)} · ${field.label}`
      return { id, part: 'value', label, text: value, entityId, chapterId, locked: !field.editable }
    })
  },
}

/** A later passage that may rely on a fact which the author has corrected. It goes with that fact, and keeps none alive. */
export const checklistItems: Kind<'checklistItems'> = {
  columns: { factId: 'plain', done: 'keptUp' },
  describe: ({ evidence }) => evidence?.quote ?? '',
  flagged: 'never',
  proposed: null,
  file: null,
  orderMatters: null,
  outlivesChapter: null,
  awaitsRewording: true,
}
