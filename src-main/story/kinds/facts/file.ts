import { badValue, readValue, withoutRules } from '@shared/bible/schema'
import type { FileFact } from '@shared/contract/memory-kinds'
import { groupBy } from '@shared/group-by'
import { inStoryOrder, type NewMemory, type Row } from '../../memory/stamps'
import type { FileReader, FileWriter, PageWriter } from '../file'
import type { Filed } from '../kind'
import { counterInUnit, ensureCounter, moveColumns } from './counters'
import { subjectColumns, subjectOf } from './fact-log'
import { checkedValue } from './facts'
import { figuresOf } from './tally'

function figuresIn(row: Row<'facts'>): Pick<FileFact, 'value' | 'total'> {
  const { value, total } = figuresOf(row)
  return { value, total: total ?? undefined }
}

/** Gives the exported facts of a subject that has this type, in story order. */
export async function fileFactsOf(writer: FileWriter): Promise<(subject: string, type: string) => FileFact[]> {
  const logs = groupBy((await writer.rows('facts')).sort(inStoryOrder(writer.known.order)), subjectOf)
  const replaced = new Set([...logs.values()].flat().map(({ replaces }) => replaces))
  return (subject, type) =>
    (logs.get(subject) ?? []).flatMap((row): FileFact | [] => {
      const field = writer.catalog.field(type, row.field)
      if (!field?.exported || replaced.has(row.id)) return []
      const value = field.kind === 'reference' ? (writer.nameOf(row.value) ?? null) : row.value
      const op = row.op === 'set' ? undefined : row.op
      return {
        field: row.field,
        value,
        op,
        ...(field.kind === 'counter' && { ...figuresIn(row), unit: (row.op === 'change' && field.unit) || undefined }),
        canon: row.canon || undefined,
        chapter: writer.at(row),
        quote: writer.quoteOf(row),
      }
    })
}

async function readMove(
  reader: FileReader,
  subject: string,
  type: string,
  fact: FileFact,
): Promise<NewMemory<'facts'>> {
  const { field, worth } = await counterInUnit(reader.tx, reader.workId, type, fact.field, fact.unit)
  function figureOf(given: FileFact['value'] | undefined): number | null {
    if (given === undefined || given === null || given === '') return null
    const bare = String(given)
      .normalize('NFKC')
      .replace('−', '-')
      .replace(/^\+|,(?=\d{3})/g, '')
    const value = readValue(withoutRules(field), bare)
    if (value === undefined) throw badValue(field, String(given))
    return Number(value) * worth
  }
  const columns = moveColumns({ amount: figureOf(fact.value), total: figureOf(fact.total) })
  const stamp = await reader.quoted(fact.chapter, fact.quote)
  return { ...subjectColumns(subject), field: field.key, total: null, ...columns, stamp }
}

async function readFact(
  reader: FileReader,
  subject: string,
  type: string,
  fact: FileFact,
): Promise<NewMemory<'facts'>[]> {
  if (fact.op === 'change') return [await readMove(reader, subject, type, fact)]
  const given = [fact.value ?? []].flat().map(String).filter(Boolean)
  const field = await reader.field(type, fact.field, given, Array.isArray(fact.value) || fact.op === 'add')
  const common = {
    ...subjectColumns(subject),
    field: field.key,
    canon: fact.canon,
    total: null,
    stamp: await reader.quoted(fact.chapter, fact.quote),
  }
  const facts: NewMemory<'facts'>[] = given.length === 0 ? [{ ...common, op: 'unset', value: null }] : []
  for (const [at, text] of given.entries()) {
    const op = fact.op === 'unset' ? 'unset' : at > 0 ? 'add' : (fact.op ?? 'set')
    const value = await reader.value(field, (rules) => checkedValue(reader.tx, reader.workId, rules, text))
    facts.push({ ...common, op, value })
  }
  return facts
}

export function factLine(page: PageWriter, type: string, { field, value, op, total, chapter }: FileFact): string {
  if (op === 'change') {
    const moved = page.field(type, field, `${Number(value) > 0 ? '+' : ''}${String(value)}`)
    return page.dated(total === undefined ? moved : `${moved} → ${String(total)}`, chapter)
  }
  const ended = op === 'unset' && value !== null ? ` [${page.say('不再是', 'no longer')}]` : ''
  return page.dated(page.field(type, field, String(value ?? '—')) + ended, chapter)
}

export const file: Filed<'facts'> = {
  async export(writer) {
    const factsOf = await fileFactsOf(writer)
    return {
      work: factsOf('work', 'work'),
      chapters: factsOf('chapter', 'chapter').map((fact) => ({ ...fact, chapter: fact.chapter ?? 1 })),
    }
  },
  async import(reader, { entities, work, chapters }) {
    const called = await reader.entities()
    const facts: NewMemory<'facts'>[] = []
    for (const entity of entities) {
      const { id, type } = called(entity.name)
      // An opening balance may be listed before the first change, which is what makes its field a counter.
      for (const { op, field, unit } of entity.facts)
        if (op === 'change') await ensureCounter(reader.tx, reader.workId, type, field, unit)
      for (const fact of entity.facts) facts.push(...(await readFact(reader, id, type, fact)))
    }
    for (const fact of work) facts.push(...(await readFact(reader, 'work', 'work', fact)))
    for (const fact of chapters) facts.push(...(await readFact(reader, 'chapter', 'chapter', fact)))
    return reader.recordNew('facts', ['subject', 'entityId', 'field', 'op', 'value', 'total'], facts)
  },
  namesIn: () => [],
  page: ({ work, chapters }, page) => [
    {
      title: page.say('叙事状态', 'Narrative state'),
      lines: [
        ...work.map((fact) => factLine(page, 'work', fact)),
        ...chapters.map((fact) => factLine(page, 'chapter', fact)),
      ],
    },
  ],
}
