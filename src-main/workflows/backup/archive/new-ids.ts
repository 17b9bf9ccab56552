import { idPattern, newId, tailOf } from '../../../store/ids'
import type { Archive } from './read'

/** Gives the rewriting that turns each id of these works, wherever it stands, into that of their copy. */
export async function newIdsFor(archive: Archive, workIds: readonly string[]): Promise<(text: string) => string> {
  if (workIds.length === 0) return (text) => text
  const owned = new Set<string>()
  const own = (id: string) => id.match(idPattern)?.forEach((suffix) => owned.add(suffix))
  workIds.forEach(own)
  for (const table of Object.keys(archive.manifest.tables)) {
    for await (const [id = '', workId = ''] of archive.cells(table, ['id', 'work_id'])) {
      if (workIds.includes(workId)) own(id)
    }
  }
  const tail = tailOf(newId('copy'))
  return (text) => text.replace(idPattern, (suffix, head: string) => (owned.has(suffix) ? `_${head}${tail}` : suffix))
}
