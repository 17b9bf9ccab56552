import type { ShelfPassage } from '@shared/contract/shelf'
import type { Language } from '@shared/prose/text'
import type { Session } from '../../store/store'
import { passageLength } from '../passages/passages'
import { findPassages, indexText, type TextIndex } from '../passages/ranker'

interface Indexed {
  position: number
  heading: string
  index: TextIndex
}

const sectionsInBatch = 50
const mostKept = 64
/** By the version's id, the last used last. A version never changes. */
const indexes = new Map<string, Indexed[]>()

/** In batches, so that the main thread is never held for long. */
async function load({ db }: Session, versionId: string): Promise<Indexed[]> {
  const sections: Indexed[] = []
  for (let from = 0; from === sections.length; from += sectionsInBatch) {
    const rows = await db
      .selectFrom('shelfSections')
      .select(['position', 'heading', 'text'])
      .where('versionId', '=', versionId)
      .where('position', '>', from)
      .orderBy('position')
      .limit(sectionsInBatch)
      .execute()
    sections.push(...rows.map(({ text, ...section }) => ({ ...section, index: indexText(text) })))
  }
  return sections
}

/** The passages of these references that best match the words of `query`. */
export async function shelfPassages(
  session: Session,
  references: readonly { itemId: string; title: string; versionId: string; language: Language }[],
  query: string,
  limit: number,
): Promise<ShelfPassage[]> {
  const [first] = references
  if (!first || !query.trim()) return []
  const sources = []
  for (const { itemId, title, versionId } of references) {
    const sections = indexes.get(versionId) ?? (await load(session, versionId))
    indexes.delete(versionId)
    indexes.set(versionId, sections)
    sources.push(...sections.map((section) => ({ itemId, title, ...section })))
  }
  for (const old of [...indexes.keys()].slice(0, -Math.max(mostKept, references.length))) indexes.delete(old)
  return findPassages(sources, query, { limit, length: passageLength[first.language] }).map(
    ({ source: { index, ...place }, text }) => ({ ...place, text }),
  )
}
