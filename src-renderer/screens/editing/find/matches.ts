import type { Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import type { Finder } from '@shared/prose/finder'
import { paragraphsOf } from '../../../editor/paragraphs'
import { bringToEyeLevel } from '../../../editor/scrolling'

/** A stretch of the document, which starts `at` characters into its paragraph. */
export interface Match {
  from: number
  to: number
  paragraph: string
  at: number
}

export const matchesIn = (doc: Node, finder: Finder): Match[] =>
  paragraphsOf(doc).flatMap(({ start, text }) =>
    finder.find(text).map((at) => ({ from: start + at, to: start + at + finder.length, paragraph: text, at })),
  )

export function selectMatch(editor: Editor, match: Match | undefined): void {
  if (!match) return
  editor.commands.setTextSelection(match)
  bringToEyeLevel(editor.view, match.from, true)
}

/** Selects the match after the selection or the one before it, going round at the ends. */
export function stepThrough(editor: Editor, finder: Finder, forward: boolean): void {
  const { doc, selection } = editor.state
  const matches = matchesIn(doc, finder)
  const next = forward
    ? (matches.find(({ from }) => from >= selection.to) ?? matches[0])
    : (matches.findLast(({ to }) => to <= selection.from) ?? matches.at(-1))
  selectMatch(editor, next)
}
