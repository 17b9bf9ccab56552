import { Node, nodeInputRule } from '@tiptap/core'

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
