import { Extension, Node, nodeInputRule, type Editor } from '@tiptap/core'
import { Table, TableCell, TableRow } from '@tiptap/extension-table'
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

/** Typed as `***` or `---` on a line of its own. */
export const SceneBreak = Node.create({
  name: 'sceneBreak',
  group: 'block',
  parseHTML: () => [{ tag: 'hr' }],
  renderHTML: ({ HTMLAttributes }) => ['hr', HTMLAttributes],
  renderText: () => '* * *',
  addInputRules() {
    return [nodeInputRule({ find: /^(?:\*\*\*|---)$/, type: this.type })]
  },
})

const noSpans = {
  colspan: { default: 1, rendered: false },
  rowspan: { default: 1, rendered: false },
  colwidth: { default: null, rendered: false },
}

/** A plain grid of paragraphs: no merged cells, no header cells and no widths, as in the stored document. */
export const tableExtensions = [
  Table.extend({
    renderHTML: ({ HTMLAttributes }) => ['table', HTMLAttributes, ['tbody', 0]],
    addNodeView: () => null,
  }),
  TableRow.extend({ content: 'tableCell*' }),
  TableCell.extend({
    content: 'paragraph+',
    addAttributes: () =>
      Object.fromEntries(
        Object.entries(noSpans).map(([name, spec]) => [name, { ...spec, parseHTML: () => spec.default }]),
      ),
    parseHTML: () => [{ tag: 'td' }, { tag: 'th' }],
  }),
]
