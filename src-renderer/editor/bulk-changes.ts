import type { Node } from '@tiptap/pm/model'
import type { Transaction } from '@tiptap/pm/state'
import { isSceneBreak } from '@shared/prose/document'
import type { Replacement } from '@shared/prose/rewrite'
import type { Language } from '@shared/prose/text'
import { tidyings } from '@shared/prose/tidy'
import { paragraphsOf } from './paragraphs'

/** Makes replacements in each paragraph. New words take the marks of those that they replace. */
export function rewrite(tr: Transaction, find: (paragraph: string) => Replacement[]): void {
  for (const { start, text } of paragraphsOf(tr.doc).reverse()) {
    for (const { from, to, text: words } of find(text).reverse()) {
      const marks = from < to ? tr.doc.nodeAt(start + from)?.marks : tr.doc.resolve(start + from).marks()
      tr.replaceWith(start + from, start + to, words ? tr.doc.type.schema.text(words, marks) : [])
    }
  }
}

/** Takes away indents and blank lines, draws scene breaks, and puts punctuation right. */
export function tidy(tr: Transaction, language: Language): void {
  const eachBlock = (visit: (block: Node, from: number, to: number) => void) => {
    const { doc } = tr
    for (let index = doc.childCount - 1, to = doc.content.size; index >= 0; index--) {
      const block = doc.child(index)
      if (block.isTextblock) visit(block, to - block.nodeSize, to)
      to -= block.nodeSize
    }
  }
  eachBlock(({ textContent, attrs, type }, from, to) => {
    if (isSceneBreak(textContent.trim()) && !attrs.role) tr.replaceWith(from, to, type.schema.node('sceneBreak', attrs))
  })
  rewrite(tr, (paragraph) => tidyings(paragraph, language))
  eachBlock(({ textContent }, from, to) => {
    if (!textContent && tr.doc.childCount > 1) tr.delete(from, to)
  })
}
