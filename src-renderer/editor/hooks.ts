import type { Editor } from '@tiptap/core'
import type { Plugin } from '@tiptap/pm/state'
import { useEffect } from 'react'
import { afterComposing } from './composition'
import { addMarker, type Marker } from './marking'

/**
 * Keeps a plugin in the editor while the component is mounted. It must have a key, and be memoised. When the text is
 * replaced from outside, its state starts again from `init`. Dispatch to it inside `whenIdle`.
 */
export function usePlugin(editor: Editor, plugin: Plugin | false | undefined): void {
  useEffect(() => {
    if (!plugin) return
    afterComposing(editor, () => editor.registerPlugin(plugin))
    return () => afterComposing(editor, () => plugin.spec.key && editor.unregisterPlugin(plugin.spec.key))
  }, [editor, plugin])
}

/** Marks what a memoised `marker` finds in each paragraph, at no cost to a keystroke. */
export function useMarker(editor: Editor, marker: Marker | false | undefined): void {
  useEffect(() => (marker ? addMarker(editor, marker) : undefined), [editor, marker])
}
