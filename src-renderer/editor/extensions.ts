import { Bold } from '@tiptap/extension-bold'
import { Document } from '@tiptap/extension-document'
import { Italic } from '@tiptap/extension-italic'
import { Paragraph } from '@tiptap/extension-paragraph'
import { Text } from '@tiptap/extension-text'
import { UniqueID } from '@tiptap/extension-unique-id'
import { Gapcursor, Placeholder, UndoRedo } from '@tiptap/extensions'
import i18next from 'i18next'
import { newBlockId } from '@shared/prose/document'
import { Highlights } from './highlights'
import { Marking } from './marking'
import { OriginMark } from './origin'
import { CleanPaste } from './paste'
import { Roles } from './roles'
import { SceneBreak } from './scene-break'
import { tableExtensions } from './table'

export const extensions = [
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
]
