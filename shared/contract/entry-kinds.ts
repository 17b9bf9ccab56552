import { z } from 'zod'

/** The kinds of text that a work has outside its chapters, in the bible and the outline. */
export const entryKind = z.enum([
  'entity',
  'fact',
  'relation',
  'event',
  'note',
  'thread',
  'digest',
  'title',
  'volume',
  'outline',
])
