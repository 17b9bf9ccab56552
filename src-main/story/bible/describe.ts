import type { MemoryLine } from '@shared/contract/memory'
import type { Session } from '../../store/store'
import { columnsOf, kindOf, references } from '../kinds'
import type { Describing } from '../kinds/kind'
import { orderOf } from '../manuscript/order'
import { workOf } from '../manuscript/works'
import { catalogOf } from '../memory/schemas'
import { rowsById, showStamp, type MemoryKind, type Row } from '../memory/stamps'

/** The values of a row that may be ids of other memory. Prose counts, since a fact's value can be an entity. */
function idsIn(row: Row<MemoryKind>): string[] {
  const columns = references.flatMap(({ table, name }) => (table === row.kind ? name : []))
  const values = row as Record<string, unknown>
  return [...columns, ...columnsOf(row.kind, 'prose')]
    .flatMap((name) => values[name])
    .filter((each) => typeof each === 'string')
}

/** Memory of any kinds, retracted or not, each in a line, in the order of `ids`. */
export async function describeMemories(
  session: Session,
  workId: string,
  ids: readonly string[],
): Promise<MemoryLine[]> {
  const { language } = await workOf(session, workId)
  if (ids.length === 0) return []
  const order = await orderOf(session, workId)
  const rows = await rowsById(session, workId, ids)
  const related = await rowsById(session, workId, [...new Set(rows.flatMap(idsIn))])
  const byId = new Map<string | null, Row<MemoryKind>>([...related, ...rows].map((row) => [row.id, row]))

  const words: Describing = {
    language,
    colon: language === 'zh' ? '：' : ': ',
    catalog: await catalogOf(session, workId),
    lineOf(id) {
      const row = byId.get(id)
      return row ? kindOf(row.kind).describe(row, words) : ''
    },
    typeOf: (entityId) => (byId.get(entityId) as Row<'entities'> | undefined)?.type,
  }
  return ids.flatMap((id) => {
    const row = byId.get(id)
    if (!row) return []
    const { flagged } = kindOf(row.kind)
    const own = typeof flagged === 'object' && { state: flagged.stateOf(row) }
    return { ...showStamp(order, row), kind: row.kind, text: words.lineOf(id), ...own }
  })
}
