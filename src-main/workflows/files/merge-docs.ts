import { diffArrays } from 'diff'
import { fullText, isNote, spansOf, type Doc, type DocNode } from '@shared/prose/document'
import { withOriginsOf } from '@shared/prose/splice'

/** Each block with its words. One that holds none, such as a blank line, has null. */
function wordedBlocks(doc: Doc): { node: DocNode; text: string | null }[] {
  return doc.content.map((node) => ({ node, text: fullText({ type: 'doc', content: [node] }) || null }))
}

/** The edited block with the old one's id, so that quotes still find it. Only its new words count as imported. */
function reworded(old: DocNode, node: DocNode): DocNode {
  if (old.type !== 'paragraph' || node.type !== 'paragraph') return { ...node, attrs: old.attrs }
  return { ...node, attrs: old.attrs, content: withOriginsOf(spansOf(old), spansOf(node)) }
}

/** The edited text laid over the old. Blocks that did not change keep their ids, marks and origins. */
export function mergeDocs(old: Doc, edited: Doc): Doc {
  const all = wordedBlocks(old)
  const before = all.filter(({ text }) => text)
  const after = wordedBlocks(edited).filter(({ text }) => text)
  // A table comes back from a text file as a paragraph for each row.
  for (const table of before.filter(({ text }) => text?.includes('\n'))) {
    const rows = table.text?.split('\n') ?? []
    const start = after.findIndex((_, at) => rows.every((row, down) => after[at + down]?.text === row))
    if (start >= 0)
      after.splice(start, rows.length, {
        ...table,
        node: { ...table.node, attrs: after[start]?.node.attrs ?? table.node.attrs },
      })
  }

  const content: DocNode[] = []
  /** The next old block that has words. Those without stay where they are. */
  function takeOld(): DocNode[] {
    while (all[0]?.text === null) content.push(...all.splice(0, 1).map(({ node }) => node))
    return all.splice(0, 1).map(({ node }) => node)
  }
  let removed: DocNode[] = []
  for (const part of diffArrays(before, after, { comparator: (a, b) => a.text === b.text })) {
    if (part.removed) removed = part.value.flatMap(takeOld)
    else if (part.added)
      content.push(
        ...part.value.map(({ node }) => {
          const at = removed.findIndex((old) => isNote(old) === isNote(node))
          const [was] = removed.splice(at, Number(at >= 0))
          return was ? reworded(was, node) : node
        }),
      )
    else {
      removed = []
      for (let left = part.count; left > 0; left--) content.push(...takeOld())
    }
  }
  return { type: 'doc', content: [...content, ...all.flatMap(({ node }) => (node.type === 'paragraph' ? [] : node))] }
}
