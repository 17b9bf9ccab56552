import type { FileFact } from '@shared/contract/memory-kinds'
import { groupBy } from '@shared/group-by'
import { inStoryOrder, type NewMemory } from '../../memory/stamps'
import type { FileReader, FileWriter, PageWriter } from '../file'
import type { Filed } from '../kind'
import { subjectColumns, subjectOf } from './fact-log'
import { checkedValue } from './facts'

/** Gives the exported facts of a subject that has this type, in story order. */
export async function fileFactsOf(writer: FileWriter): Promise<(subject: string, type: string) => FileFact[]> {
  const logs = groupBy((await writer.rows('facts')).sort(inStoryOrder(writer.known.order)), subjectOf)
  return (subject, type) =>
    (logs.get(subject) ?? []).flatMap((row) => {
      const field = writer.catalog.field(type, row.field)
      if (!field?.exported) return []
      const value = field.kind === 'reference' ? (writer.nameOf(row.value) ?? null) : row.value
      const op = row.op === 'set' ? undefined : row.op
      return {
        field: row.field,
        value,
        op,
        canon: row.canon || undefined,
        chapter: writer.at(row),
        quote: writer.quoteOf(row),
      }
    })
}

async function readFact(
  reader: FileReader,
  subject: string,
  type: string,
  fact: FileFact,
): Promise<NewMemory<'facts'>[]> {
  const given = [fact.value ?? []].flat().map(String).filter(Boolean)
  const field = await reader.field(type, fact.field, given, Array.isArray(fact.value) || fact.op === 'add')
  const common = {
    ...subjectColumns(subject),
    field: field.key,
    canon: fact.canon,
    stamp: await reader.quoted(fact.chapter, fact.quote),
  }
  const facts: NewMemory<'facts'>[] = given.length === 0 ? [{ ...common, op: 'unset', value: null }] : []
  for (const [at, text] of given.entries()) {
    const op = fact.op === 'unset' ? 'unset' : at > 0 ? 'add' : (fact.op ?? 'set')
    facts.push({ ...common, op, value: await checkedValue(reader.tx, reader.workId, field, text) })
  }
  return facts
}

export function factLine(page: PageWriter, type: string, { field, value, op, chapter }: FileFact): string {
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
      for (const fact of entity.facts) facts.push(...(await readFact(reader, id, type, fact)))
    }
    for (const fact of work) facts.push(...(await readFact(reader, 'work', 'work', fact)))
    for (const fact of chapters) facts.push(...(await readFact(reader, 'chapter', 'chapter', fact)))
    return reader.recordNew('facts', ['subject', 'entityId', 'field', 'op', 'value'], facts)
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
