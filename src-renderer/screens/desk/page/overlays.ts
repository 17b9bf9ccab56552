import type { ComponentType } from 'react'
import { NameCard } from './NameCard'
import { SelectionMenu } from './SelectionMenu'

/** Mounted after the text, inside the sheet and `OpenChapterContext`, whenever a chapter is open. */
export const overlays: ComponentType[] = [
  // One to a line.
  SelectionMenu,
  NameCard,
]
