// TipTap with nothing but paragraphs and undo: what a keystroke costs before Fubi adds anything.
import { Editor } from '@tiptap/core'
import { Document } from '@tiptap/extension-document'
import { Paragraph } from '@tiptap/extension-paragraph'
import { Text } from '@tiptap/extension-text'
import { UndoRedo } from '@tiptap/extensions'

globalThis.openBareEditor = (element, content) =>
  void new Editor({
    element,
    content,
    extensions: [Document, Paragraph, Text, UndoRedo],
    editorProps: { attributes: { class: 'prose' } },
  })
