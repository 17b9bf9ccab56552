import { groupBy } from '../group-by'
import { changesBetween } from './changes'
import { docFromText, isNote, type Doc, type DocNode } from './document'
import { blockText, docOfBlocks } from './rewrite'
import { spliceDoc } from './splice'

/**
 * A block with new wording and its old id. The new words count as typed; those that stay keep their marks and origins.
 */
function reworded(old: DocNode, fresh: DocNode): DocNode {
  const words = blockText(fresh)
  if (old.type === 'paragraph' && fresh.type === 'paragraph') {
    const [spliced, ...more] = spliceDoc(docOfBlocks([old]), changesBetween(blockText(old), words), null).content
    if (spliced && more.length === 0 && blockText(spliced) === words) return { ...spliced, attrs: old.attrs }
  }
  return { ...fresh, attrs: { id: old.attrs.id } }
}

/** `text` as the new state of `old`: a paragraph that is unchanged stays as it was, and an edited one keeps its id. */
export function reviseDoc(old: Doc, text: string): Doc {
  const story = old.content.filter((block) => !isNote(block))
  const unused = new Set(story)
  const byText = groupBy(story, blockText)
  const places = new Map(story.map((block, at) => [block, at]))
  const matches = docFromText(text).content.map((fresh) => {
    const same = byText.get(blockText(fresh))?.shift()
    if (same) unused.delete(same)
    return { fresh, same }
  })
  let previous = -1
  return docOfBlocks(
    matches.map(({ fresh, same }) => {
      previous = (same && places.get(same)) ?? previous + 1
      const edited = story[previous]
      return same ?? (edited && unused.delete(edited) ? reworded(edited, fresh) : fresh)
    }),
  )
}
