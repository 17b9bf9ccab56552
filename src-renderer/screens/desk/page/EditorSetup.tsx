import { Plugin, PluginKey } from '@tiptap/pm/state'
import { Decoration, DecorationSet } from '@tiptap/pm/view'
import { useEffect, useLayoutEffect } from 'react'
import { useNavigation } from '../../../app/navigation'
import { usePreferences } from '../../../app/preferences'
import { bringToEyeLevel } from '../../../editor/caret'
import { usePlugin } from '../../../editor/hooks'
import { useChapter, useLayout } from '../../chapter/open-chapter'

const typewriter = new Plugin({
  key: new PluginKey('typewriter'),
  props: {
    handleScrollToSelection(view) {
      bringToEyeLevel(view, view.state.selection.head)
      return true
    },
  },
})

const currentParagraph = new Plugin({
  key: new PluginKey('spotlight'),
  props: {
    decorations({ doc, selection: { $head } }) {
      if ($head.depth === 0) return null
      return DecorationSet.create(doc, [Decoration.node($head.before(1), $head.after(1), { class: 'current' })])
    },
  },
})

/** Draws nothing. Scrolls to the stored caret, locks a published chapter, and applies typewriter and focus mode. */
export function EditorSetup() {
  const { manuscript, chapter, draft, show } = useChapter()
  const { editor } = manuscript
  const focused = useLayout((layout) => layout.focused)
  usePlugin(editor, usePreferences().typewriter && typewriter)
  usePlugin(editor, focused && currentParagraph)
  useLayoutEffect(() => manuscript.setLocked(chapter.status === 'published'), [manuscript, chapter.status])

  // A draft that begins by itself, as one of a batch does, must not take the page from an author who is typing.
  useEffect(() => {
    const stay = () => show('text')
    editor.on('update', stay)
    return () => void editor.off('update', stay)
  }, [editor, show])

  const shown = !draft
  useEffect(() => {
    if (!shown || useNavigation.getState().reveal !== null) return
    // After the underlines, so that the page is laid out once.
    queueMicrotask(() => {
      if (editor.isDestroyed) return
      const { head } = editor.state.selection
      if (head > 1) bringToEyeLevel(editor.view, head, true)
      if (document.activeElement?.matches('body, .binder *, .views *')) editor.view.focus()
    })
  }, [editor, shown])
  return null
}
