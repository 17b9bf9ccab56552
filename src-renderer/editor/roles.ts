import { Extension, type Editor } from '@tiptap/core'
import { paragraphRoles, type ParagraphRole } from '@shared/prose/document'

/** A paragraph may be a boxed system message or an author's note. Neighbours of one role are drawn as one box. */
export const Roles = Extension.create({
  name: 'roles',
  priority: 200,
  addGlobalAttributes: () => [
    {
      types: ['paragraph'],
      attributes: {
        role: {
          default: null,
          parseHTML: ({ dataset }) => paragraphRoles.find((role) => role === dataset.role),
          renderHTML: ({ role }) => ({ 'data-role': role as ParagraphRole | null }),
        },
      },
    },
  ],
  addKeyboardShortcuts() {
    /** In an empty paragraph, Enter and Backspace lead out of the box. */
    const leave = () => {
      const { empty, $from } = this.editor.state.selection
      const boxed = empty && $from.parent.attrs.role !== null && $from.parent.content.size === 0
      return boxed && this.editor.commands.updateAttributes('paragraph', { role: null })
    }
    return { Enter: leave, Backspace: leave }
  },
})

/** Gives the selected paragraphs a role, or takes it from them. Those in a table have none. */
export function toggleRole(editor: Editor, role: ParagraphRole): void {
  const { doc, selection, tr } = editor.state
  const wanted = editor.isActive('paragraph', { role }) ? null : role
  doc.nodesBetween(selection.from, selection.to, (node, position) => {
    if (node.isTextblock) tr.setNodeAttribute(position, 'role', wanted)
    return false
  })
  editor.view.dispatch(tr)
  editor.view.focus()
}
