import type { Editor } from '@tiptap/core'
import type { Node } from '@tiptap/pm/model'
import { useMemo } from 'react'
import { create } from 'zustand'
import { longestQuery } from '@shared/contract/search'
import { Finder, type Query } from '@shared/prose/finder'
import { bringToEyeLevel } from '../../../editor/caret'
import type { Manuscript } from '../../../editor/manuscript'
import { paragraphsOf } from '../../../editor/paragraphs'

interface Find extends Required<Query> {
  /** Null while the pane is closed. */
  scope: 'chapter' | 'book' | null
  replacement: string
  /** Goes up each time that the pane is asked for, which sends the focus to its box. */
  focusRequests: number
  /** The open chapter's, which the pane stands beside. */
  manuscript: Manuscript | null
  /** A match to select once its chapter is open. */
  wanted: { chapterId: string; nth: number } | null
}

export const useFind = create<Find>(() => ({
  scope: null,
  text: '',
  matchCase: false,
  wholeWords: false,
  replacement: '',
  focusRequests: 0,
  manuscript: null,
  wanted: null,
}))

/** Opens the find pane. Without `words`, it looks for the text that is selected, if any. */
export function openFind(scope: NonNullable<Find['scope']>, words?: string): void {
  const { manuscript, text, focusRequests } = useFind.getState()
  const { state, isFocused } = manuscript?.editor ?? {}
  const selected = isFocused ? state?.doc.textBetween(state.selection.from, state.selection.to, '\n') : undefined
  const usable = selected && selected.length <= longestQuery && !/[\n\t]/.test(selected)
  useFind.setState({ scope, text: words ?? (usable ? selected : text), focusRequests: focusRequests + 1 })
}

export function closeFind(): void {
  useFind.setState({ scope: null })
  useFind.getState().manuscript?.editor.view.focus()
}

/** What is being looked for, if anything. */
export function useFindQuery(): { query: Required<Query>; finder: Finder } | undefined {
  const { scope, text, matchCase, wholeWords } = useFind()
  return useMemo(() => {
    const query = { text, matchCase, wholeWords }
    return scope && text ? { query, finder: new Finder(query) } : undefined
  }, [scope, text, matchCase, wholeWords])
}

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
