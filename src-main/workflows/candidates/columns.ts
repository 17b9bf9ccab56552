import type { Direction } from '@shared/contract/briefs'
import type { HelpAction } from '@shared/contract/help'
import type { Rewrite } from '@shared/contract/voice'
import type { Anchor } from '@shared/prose/anchors'

/** How a draft was asked for. */
export interface Steering {
  /** The draft that the author's latest note is about. */
  redoesId?: string
  /** How many of its first characters come from an earlier draft. */
  kept?: number
  /** Of a draft that is written beat by beat: how many it has, and how many the chapter had then. */
  beat?: { done: number; of: number }
  /** The drafts of its earlier beats, which it has taken over, and whose cost is part of its own. */
  absorbedIds?: string[]
  /** Its place among takes that were asked for at once, from 0. */
  take?: number
  expands?: boolean
  jobId?: string
  /** Of a draft in a series: the hash of the previous chapter's text, or of the draft that stood in for it. */
  builtOn?: string
}

export interface Help extends Anchor {
  action: HelpAction
  instruction: string
  /** What stands between the passage and a continuation of it. */
  joint: '' | '\n'
}

declare module '../../store/json-columns' {
  interface JsonColumns {
    steering: Steering
    anchor: Help
    directions: Direction[]
    examples: Rewrite[]
  }
}
