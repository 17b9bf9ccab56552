import { Plugin, PluginKey } from '@tiptap/pm/state'
import { Decoration, DecorationSet } from '@tiptap/pm/view'
import { useEffect, useMemo } from 'react'
import type { Finder } from '@shared/prose/finder'
import { useMarker, usePlugin } from '../../../editor/hooks'
import type { Marker } from '../../../editor/marking'
import { useChapter } from '../../chapter/open-chapter'
import { matchesIn, selectMatch, useFind, useFindQuery } from './find-state'

/** A browser draws no selection in an editor that has lost the focus. */
const selectionShown = new Plugin({
  key: new PluginKey('selectionShown'),
  props: {
    decorations: ({ doc, selection: { from, to } }) =>
      from < to ? DecorationSet.create(doc, [Decoration.inline(from, to, { class: 'chosen' })]) : null,
  },
})

const marking =
  (finder: Finder): Marker =>
  (text) =>
    finder.find(text).map((from) => ({ from, to: from + finder.length, attrs: { class: 'found' } }))

/** The page's side of the find pane. */
export function FoundMarks() {
  const { manuscript, ref, draft, show } = useChapter()
  const { editor } = manuscript
  const finder = useFindQuery()?.finder
  const wanted = useFind((find) => find.wanted)
  useMarker(
    editor,
    useMemo(() => finder && marking(finder), [finder]),
  )
  usePlugin(editor, finder && selectionShown)
  useEffect(() => {
    useFind.setState({ manuscript })
    return () => useFind.setState({ manuscript: null })
  }, [manuscript])
  useEffect(() => {
    if (!finder || wanted?.chapterId !== ref.chapterId) return
    if (draft) return show('text')
    selectMatch(editor, matchesIn(editor.state.doc, finder)[wanted.nth])
    useFind.setState({ wanted: null })
  }, [editor, finder, wanted, ref.chapterId, draft, show])
  return null
}
