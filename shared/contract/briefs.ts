import { z } from 'zod'
import { storableText } from '../prose/text'
import { command, done, id, inChapter, inWork, query } from './method'

export const briefLines = ['viewpoint', 'tense', 'hook', 'withhold', 'stopAt'] as const

const words = storableText.trim().max(1000)
const brief = z.object({
  /** Characters in Chinese, words in English. */
  length: z.int().min(100).max(20_000).nullable(),
  viewpoint: words,
  tense: words,
  /** What the chapter ends on. */
  hook: words,
  /** What must not be revealed yet. A chapter's own is added to the work's. */
  withhold: words,
  stopAt: words,
})
/** Where a chapter's is empty or null, the work's holds. */
export type ChapterBrief = z.infer<typeof brief>

export const direction = z.object({ title: z.string(), beats: z.array(z.string()), hook: z.string() })
export type Direction = z.infer<typeof direction>

export const briefs = {
  'briefs.get': query(
    inChapter,
    z.object({ own: brief, defaults: brief, directions: z.array(direction) }),
    ['briefs'],
    ['works'],
  ),
  /** With no `chapterId`, sets the work's. */
  'briefs.set': command(inWork.extend({ chapterId: id.optional(), ...brief.partial().shape }), done),
  /** Asks for three ways in which the chapter could go. They stay with it until it is asked again. */
  'briefs.suggest': command(inChapter, z.array(direction)),
  /** Makes one of them the chapter's beats and closing hook, and its title if it has none. */
  'briefs.follow': command(inChapter.extend({ direction: z.int().min(0) }), done),
}
