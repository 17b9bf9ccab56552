import { extraction } from '../../../agents/memory-shapes'
import { readExtraction } from '../../proposals/read-memory'
import { defineReviewer } from './reviewer'

/** Proposes the chapter's digest, and what the bible should remember of it. It makes no findings. */
export const extractor = defineReviewer({
  name: 'extractor',
  tier: 'analyst',
  output: extraction,
  writes: ['digests', 'entities'],
  outdatedBy: 'any edit',
  againWhenMemoryChanges: false,
  againOnAccept: true,
  weight: 'note',
  read: (checked, answer) => readExtraction(checked, answer),
})
