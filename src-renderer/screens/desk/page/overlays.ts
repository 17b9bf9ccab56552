import type { ComponentType } from 'react'
import { FoundMarks } from '../find/FoundMarks'
import { Snapshot } from '../panel/Snapshot'
import { Comfort } from './Comfort'
import { NameCard } from './NameCard'
import { SelectionMenu } from './SelectionMenu'
import { Spelling } from './Spelling'

/** Mounted after the text, inside the sheet and `OpenChapterContext`, whenever a chapter is open. */
export const overlays: ComponentType[] = [Comfort, FoundMarks, Snapshot, Spelling, SelectionMenu, NameCard]
