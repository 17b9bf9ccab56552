import { Table, TableCell, TableRow } from '@tiptap/extension-table'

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
