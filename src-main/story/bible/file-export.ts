import type { BibleFile, FileFact } from '@shared/contract/bible-file'
import { groupBy } from '@shared/group-by'
import type { Session } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { inStoryOrder, showStamp, standing, type MemoryRow } from '../memory/stamps'
import { windowOf } from '../kinds/threads/windows'
import { eventsAt } from '../kinds/events/events'
import { subjectOf } from '../kinds/facts/fact-log'
import { relationsAt } from '../kinds/relations/relations'
import { rosterAfter } from '../kinds/entities/roster'
import { typesOf } from '../memory/schemas'

/** The bible as a file that `importBible` reads back, less what is in the trash and what is not flagged as exported. */
export async function exportBible(session: Session, workId: string): Promise<BibleFile> {
  const { types, catalog } = await typesOf(session, workId)
  const order = await orderOf(session, workId)
  const known = await rosterAfter(session, workId, order.chapters.length)
  const inBook = <Stamped extends Pick<MemoryRow, 'chapterId'>>(rows: Stamped[]) =>
    rows.filter((row) => known.reached(row))
  const at = ({ chapterId }: Pick<MemoryRow, 'chapterId'>) => order.positionOf(chapterId) || undefined
  const quoteOf = (row: MemoryRow) => showStamp(order, row).quote ?? undefined
  const entities = inBook([...known.roster.byId.values()])
  const names = new Map(entities.map(({ id, name }) => [id, name]))
  const exported = (type: string, values: Record<string, string>) =>
    Object.fromEntries(Object.entries(values).filter(([key]) => catalog.field(type, key)?.exported))

  const logs = groupBy(inBook(await standing(session, workId, 'facts')).sort(inStoryOrder(order)), subjectOf)
  const factsOf = (subject: string, type: string) =>
    (logs.get(subject) ?? []).flatMap((row): FileFact[] => {
      const field = catalog.field(type, row.field)
      const value = field?.kind === 'reference' ? (names.get(row.value ?? '') ?? null) : row.value
      const op = row.op === 'set' ? undefined : row.op
      return field?.exported
        ? [{ field: row.field, value, op, canon: row.canon || undefined, chapter: at(row), quote: quoteOf(row) }]
        : []
    })

  const threads = inBook(await standing(session, workId, 'threads'))
  const steps = inBook(await standing(session, workId, 'threadSteps')).sort(inStoryOrder(order))
  return {
    types: types.filter(({ version }) => version > 0).map(({ version, ...type }) => type),
    entities: entities.map((entity) => {
      const { id, name, type, role, merge } = entity
      const face = merge && known.reached(merge) && names.get(merge.intoId)
      return {
        ...{ name, type, role: role ?? undefined, since: at(entity) },
        aliases: inBook(entity.aliases).map((alias) =>
          alias.chapterId ? { name: alias.name, since: at(alias) } : alias.name,
        ),
        sameAs: face ? { name: face, since: at(merge) } : undefined,
        facts: factsOf(id, type),
      }
    }),
    relations: (await relationsAt(session, workId, known.unmerged())).map(
      ({ from, to, type, position, until, quote, values }) => ({
        ...{ from: from.name, to: to.name, type, values: exported(type, values) },
        ...{ since: position || undefined, until: until || undefined, quote: quote ?? undefined },
      }),
    ),
    events: (await eventsAt(session, workId, known.unmerged())).events.map(
      ({ title, type, position, quote, entities, values }) => ({
        ...{ title, type, chapter: position || undefined, quote: quote ?? undefined },
        ...{ entities: entities.map(({ name }) => name), values: exported(type, values) },
      }),
    ),
    threads: threads.map((thread) => {
      const { id, title, note, payoff, importance, entityIds, needs } = thread
      const own = steps.filter(({ threadId }) => threadId === id)
      const scheduled = own.findLast(({ step }) => step === 'scheduled')
      return {
        ...{ title, note, payoff, importance, planted: at(thread), quote: quoteOf(thread) },
        due: scheduled && windowOf(order, scheduled),
        entities: entityIds.flatMap((entityId) => names.get(entityId) ?? []),
        needs: threads.filter((other) => needs.includes(other.id)).map((other) => other.title),
        steps: own
          .filter(({ step }) => step !== 'scheduled')
          .map((row) => ({
            ...{
              chapter: order.positionOf(row.chapterId),
              note: row.note,
              quote: quoteOf(row),
              postponesTo: windowOf(order, row),
            },
            ...{ closes: row.step === 'closed' || undefined, abandons: row.step === 'abandoned' || undefined },
          })),
      }
    }),
    work: factsOf('work', 'work'),
    chapters: factsOf('chapter', 'chapter').map((fact) => ({ ...fact, chapter: fact.chapter ?? 1 })),
    notes: inBook(await standing(session, workId, 'notes')).map((row) => ({
      title: row.title,
      text: row.text,
      decided: row.decided,
      chapter: at(row),
    })),
  }
}
