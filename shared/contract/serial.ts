import { z } from 'zod'
import { storableText } from '../prose/text'
import { command, done, id, inWork, name, query } from './method'

export const longestScratchpad = 1_000_000

/** Net growth, by hand and from a model. */
const day = z.object({ day: z.string(), written: z.int(), generated: z.int() })
export type OutputDay = z.infer<typeof day>

export const attentionKinds = ['blocked', 'draft', 'conflict', 'unchecked', 'tally'] as const
export type Attention = (typeof attentionKinds)[number]

export const serial = {
  /** A target of 0 is none. `buffer` counts the accepted chapters that have never been published. */
  'serial.get': query(inWork, z.object({ dailyTarget: z.int(), buffer: z.int() }), ['serial', 'chapters', 'works']),
  'serial.setTarget': command(inWork.extend({ dailyTarget: z.int().min(0).max(100_000) }), done),
  /** The days with any output, from `since` on. */
  'serial.output': query(inWork.extend({ since: z.iso.date().optional() }), z.array(day), ['output', 'chapters']),
  /** What awaits the author in each chapter, besides its memory. */
  'serial.attention': query(inWork, z.array(z.object({ chapterId: id, kind: z.enum(attentionKinds) })), [
    'candidates',
    'chapters',
    'versions',
    'facts',
    'review',
    'scans',
  ]),

  /** No model reads it. */
  'scratchpad.get': query(inWork, z.string(), ['scratchpad']),
  'scratchpad.set': command(inWork.extend({ text: storableText.max(longestScratchpad) }), done),

  /** What the spelling check knows besides its dictionary: the bible's names, and the words that it was taught. */
  'spelling.words': query(inWork, z.object({ names: z.array(z.string()), taught: z.array(z.string()) }), [
    'names',
    'serial',
  ]),
  'spelling.teach': command(inWork.extend({ word: name, known: z.boolean().default(true) }), done),
}
