import { Editor, Extension } from '@tiptap/core'
import { Bold } from '@tiptap/extension-bold'
import { Document } from '@tiptap/extension-document'
import { Italic } from '@tiptap/extension-italic'
import { Paragraph } from '@tiptap/extension-paragraph'
import { Text } from '@tiptap/extension-text'
import { UniqueID } from '@tiptap/extension-unique-id'
import { Gapcursor, Placeholder, UndoRedo } from '@tiptap/extensions'
import { Plugin, type Transaction } from '@tiptap/pm/state'
import i18next from 'i18next'
import { newBlockId, type Doc } from '@shared/prose/document'
import { toast } from '../ui/Toasts'
import { Roles, SceneBreak, tableExtensions } from './blocks'
import { Highlights } from './highlights'
import { Marking } from './marking'
import { OriginMark } from './origin'
import { CleanPaste } from './paste'

/** Refuses every change to a locked text, whatever asks for it. */
const Lock = Extension.create({
  name: 'lock',
  addProseMirrorPlugins() {
    const filterTransaction = (tr: Transaction) => {
      if (!tr.docChanged || this.editor.options.editable) return true
      toast(i18next.t('serial.locked'))
      return false
    }
    return [new Plugin({ filterTransaction })]
  },
})

const extensions = [
  Document,
  Paragraph,
  Text,
  Roles,
  SceneBreak,
  ...tableExtensions,
  Bold,
  Italic,
  OriginMark,
  CleanPaste,
  UniqueID.configure({ types: [Paragraph.name, SceneBreak.name, 'table'], generateID: newBlockId }),
  Gapcursor,
  UndoRedo,
  Highlights,
  Marking,
  Placeholder.configure({ placeholder: () => i18next.t('desk.textPlaceholder') }),
  Lock,
]

/** The editor's view settings. A function, since its label follows the window's language. */
export const viewProps = () => ({
  attributes: {
    class: 'prose',
    'aria-label': i18next.t('desk.text'),
    'aria-multiline': 'true',
    role: 'textbox',
    spellcheck: 'false',
    tabindex: '0',
  },
  // Keeps the caret clear of the action bar, which floats over the page.
  scrollThreshold: { top: 40, bottom: 120, left: 0, right: 0 },
  scrollMargin: { top: 40, bottom: 140, left: 0, right: 0 },
})

export const createEditor = (content: Doc): Editor =>
  new Editor({
    extensions,
    content,
    injectCSS: false,
    // An asterisk in a story is an asterisk.
    enableInputRules: [SceneBreak],
    enablePasteRules: false,
    // It compares the text before and after each key, for an event that nothing hears.
    enableCoreExtensions: { delete: false },
    coreExtensionOptions: { clipboardTextSerializer: { blockSeparator: '\n' } },
    editorProps: viewProps(),
  })
