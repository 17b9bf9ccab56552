import { diffArrays } from 'diff'
import type { ImportMatch } from '@shared/contract/exchange'
import { blocksOf, isSceneBreak, sceneBreakText, type Doc, type DocNode } from '@shared/prose/document'
import { hashOf } from '../../store/ids'
import type { Session } from '../../store/store'
import { orderOf, type OrderedChapter } from '../../story/manuscript/order'
import { plainTextsOf } from '../../story/manuscript/texts'
import { groupBy, squeezed } from './cut/candidates'
import type { Source } from './read/source'
import type { Section } from './sections'

export const plainOf = ({ lines }: Source, { from, to }: Pick<Section, 'from' | 'to'>): string =>
  lines
    .slice(from, to)
    .map(({ text }) => (isSceneBreak(text) ? sceneBreakText : text))
    .join('\n')

/** Whether one text is recognisably an edit of the other: a fifth of its sentences are still there. */
function related(old: string, edited: string): boolean {
  const sentences = old.split(/[\n。！？.!?]+/).filter((sentence) => sentence.trim())
  return sentences.filter((sentence) => edited.includes(sentence)).length * 5 >= sentences.length
}

/** The chapter of the work that each section is a version of, if any. The surest evidence is used first. */
export async function matchSections(
  session: Session,
  workId: string,
  source: Source,
  sections: readonly Section[],
): Promise<(ImportMatch | null)[]> {
  const { chapters } = await orderOf(session, workId)
  const rows = await session.db
    .selectFrom('chapterTexts')
    .select(['chapterId', 'hash'])
    .where('workId', '=', workId)
    .execute()
  const hashes = new Map(rows.map(({ chapterId, hash }) => [chapterId, hash]))
  const incoming = sections.map((section) => {
    const plain = plainOf(source, section)
    return {
      ...section,
      number: section.kind === 'regular' ? (section.fileNumber ?? null) : null,
      plain,
      hash: hashOf(plain),
    }
  })
  const existing = chapters.map((chapter) => ({ ...chapter, hash: hashes.get(chapter.id) }))
  type Either = Pick<OrderedChapter, 'number' | 'title'> & { hash?: string }
  const matches = new Map<number, (typeof existing)[number]>()

  async function pair(keyOf: (either: Either) => string | number | null | undefined, needsText = false) {
    const taken = new Set(matches.values())
    const free = groupBy(
      existing.filter((chapter) => !taken.has(chapter)),
      keyOf,
    )
    const pairs = incoming.flatMap((section, at) => {
      const key = keyOf(section)
      const chapter = key && !matches.has(at) ? free.get(key)?.shift() : undefined
      return chapter ? { at, chapter, plain: section.plain } : []
    })
    const texts = await plainTextsOf(session, needsText ? pairs.map(({ chapter }) => chapter.id) : [])
    for (const { at, chapter, plain } of pairs)
      if (related(texts.get(chapter.id) ?? '', plain)) matches.set(at, chapter)
  }
  const empty = hashOf('')
  await pair(({ hash, number }) => `${hash} ${number}`)
  await pair(({ hash }) => (hash === empty ? null : hash))
  await pair(({ number, title }) => title && `${number} ${squeezed(title)}`)
  await pair(({ title }) => squeezed(title), true)
  await pair(({ number }) => number, true)

  return incoming.map(({ hash, plain }, at) => {
    const chapter = matches.get(at)
    if (!chapter) return null
    const { id: chapterId, number, title, status } = chapter
    // A heading with no text under it never empties a chapter.
    const same = chapter.hash === hash || !plain
    return { chapterId, number, title, state: same ? 'same' : status === 'published' ? 'locked' : 'changed' }
  })
}

/** The edited text laid over the old: blocks that did not change keep their ids, marks and origins. */
export function mergeDocs(old: Doc, edited: Doc): Doc {
  const [before, after] = [blocksOf(old), blocksOf(edited)]
  const nodes = new Map(edited.content.map((node) => [node.attrs.id, node]))
  const replacements = new Map<string, DocNode[]>()
  const opening: DocNode[] = []
  let [passed, taken, removed] = [0, 0, 0]
  for (const part of diffArrays(
    before.map(({ text }) => text.trim()),
    after.map(({ text }) => text.trim()),
  )) {
    if (part.added) {
      after.slice(taken, taken + part.count).forEach(({ id }, at) => {
        const node = nodes.get(id)
        if (!node) return
        // A reworded paragraph is still that paragraph to what quotes it.
        const reworded = at < removed ? before[passed - removed + at] : undefined
        const anchor = before[passed - 1]?.id
        if (reworded) replacements.set(reworded.id, [{ ...node, attrs: { id: reworded.id } }])
        else if (!anchor) opening.push(node)
        else
          replacements.set(anchor, [
            ...(replacements.get(anchor) ?? old.content.filter(({ attrs }) => attrs.id === anchor)),
            node,
          ])
      })
    }
    if (part.removed) for (const { id } of before.slice(passed, passed + part.count)) replacements.set(id, [])
    if (!part.added) passed += part.count
    if (!part.removed) taken += part.count
    removed = part.removed ? part.count : 0
  }
  const isEmpty = (node: DocNode) => before.length === 0 && node.type === 'paragraph'
  const rest = old.content.flatMap((node) => replacements.get(node.attrs.id) ?? (isEmpty(node) ? [] : node))
  return { type: 'doc', content: [...opening, ...rest] }
}
