import { showValue } from '@shared/bible/schema'
import type { MemoryLine } from '@shared/contract/memory'
import { threadCode } from '@shared/contract/threads'
import { clip } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { catalogOf } from '../memory/schemas'
import { orderOf } from '../manuscript/order'
import { workOf } from '../manuscript/works'
import { showStamp, type MemoryKind, type Row } from '../memory/stamps'

/** Memory of any kinds, retracted or not, each in a line, in the order of `ids`. */
export async function describeMemories(
  session: Session,
  workId: string,
  ids: readonly string[],
): Promise<MemoryLine[]> {
  const { db } = session
  const { language } = await workOf(session, workId)
  const order = await orderOf(session, workId)
  const catalog = await catalogOf(session, workId)
  function rowsOf<Kind extends MemoryKind>(kind: Kind, wanted: readonly (string | null)[] = ids): Promise<Row<Kind>[]> {
    return db
      .selectFrom(kind as 'memories')
      .selectAll()
      .where((eb) => eb('id', '=', eb.fn.any(eb.val(wanted))))
      .execute() as Promise<Row<Kind>[]>
  }
  if (ids.length === 0) return []

  const [facts, relations, steps] = [await rowsOf('facts'), await rowsOf('relations'), await rowsOf('threadSteps')]
  const [aliases, merges] = [await rowsOf('aliases'), await rowsOf('merges')]
  const entities = await rowsOf('entities', [
    ...ids,
    ...facts.flatMap(({ entityId, value }) => [entityId, value]),
    ...relations.flatMap(({ fromId, toId }) => [fromId, toId]),
    ...aliases.map(({ entityId }) => entityId),
    ...merges.flatMap(({ entityId, intoId }) => [entityId, intoId]),
  ])
  const threads = await rowsOf('threads', [...ids, ...steps.map(({ threadId }) => threadId)])
  const entityOf = new Map(entities.map((entity) => [entity.id as string | null, entity]))
  const nameOf = (id: string | null) => entityOf.get(id)?.name
  const titleOf = new Map(threads.map(({ id, serial, title }) => [id, `${threadCode(serial)} ${title}`]))
  const colon = language === 'zh' ? '：' : ': '

  function factText({ entityId, subject, field: key, op, value }: Row<'facts'>): string {
    const field = catalog.field(entityOf.get(entityId)?.type ?? subject, key)
    const shown = nameOf(value) ?? (field && value !== null ? showValue(field, value, language) : value)
    return `${nameOf(entityId) ?? catalog.label(subject)} · ${field?.label ?? key}${colon}${op === 'unset' ? '✕ ' : ''}${shown ?? ''}`
  }
  const line = (row: Row<MemoryKind>, text: string): MemoryLine => ({ ...showStamp(order, row), kind: row.kind, text })
  const lines = [
    ...entities.map((row) => line(row, row.name)),
    ...aliases.map((row) => line(row, `${nameOf(row.entityId) ?? ''} = ${row.name}`)),
    ...merges.map((row) => line(row, `${nameOf(row.entityId) ?? ''} = ${nameOf(row.intoId) ?? ''}`)),
    ...facts.map((row) => line(row, factText(row))),
    ...relations.map((row) =>
      line(
        row,
        `${nameOf(row.fromId) ?? ''} → ${nameOf(row.toId) ?? ''}${colon}${row.ended ? '✕ ' : ''}${catalog.label(row.type)}`,
      ),
    ),
    ...(await rowsOf('events')).map((row) => line(row, row.title)),
    ...threads.map((row) => line(row, titleOf.get(row.id) ?? '')),
    ...steps.map((row) => line(row, [titleOf.get(row.threadId), row.note].filter(Boolean).join(colon))),
    ...(await rowsOf('digests')).map((row) => ({ ...line(row, clip(row.text, 120)), state: row.state })),
  ]
  const byId = new Map(lines.map((each) => [each.id, each]))
  return ids.flatMap((id) => byId.get(id) ?? [])
}
