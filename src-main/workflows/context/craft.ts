import { guidanceFor } from './style'
import { piece } from './piece'
import type { Source } from './source'

/** The author's rules for the writing, and the book's style. */
export const craft: Source = async ({ session, work, position }) => ({
  required: (await guidanceFor(session, work, position)).map((each) => piece({ ...each, reason: 'always' })),
})
