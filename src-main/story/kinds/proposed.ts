import type { z } from 'zod'
import type { memoryKinds } from '@shared/contract/memory-kinds'
import type { MemoryChange } from '@shared/contract/proposals'
import type { Tx } from '../../store/store'
import type { MemoryKind, Stamp } from '../memory/stamps'
import type { KnownRoster } from './entities/roster'

// What a kind says of the changes that a model proposes to it.

export type ChangeTo<Table extends MemoryKind> = z.infer<(typeof memoryKinds)[Table]['changes'][number]>

/** A change with the stamp that it gets. One that was suggested has no evidence, and may have no chapter. */
export interface Stamped<Change = MemoryChange> {
  change: Change
  stamp: Stamp
  /** Its names mean whoever is called so at this position. */
  position: number
  /** For a digest, the text of its chapter. */
  plain?: string
  /** For a thread, its payoff window as positions. */
  due?: [number, number]
  /** It comes from reading the finished book, and so no accept can be undone with it. */
  inBulk?: boolean
}

/** A transaction in which confirmed changes are written. Every entity that they need exists by now. */
export interface Writing {
  tx: Tx
  workId: string
  knownAt: (position: number) => KnownRoster
  /** Throws if nobody is called so at that position. */
  idOf: (name: string, position: number) => string
  /** Passes over those whom nobody is called. */
  idsOf: (names: readonly string[], position: number) => string[]
}

/** The key of changes that are about the story as a whole. No name is empty. */
export const storyKey = ''

export interface Proposable<Change> {
  /**
   * What a change is about, and what it says of that. Two that agree in both are one claim. With `overrules`, another
   * claim from the same words corrects it; without, that is the same claim in other words.
   */
  gist: (change: Change) => { subject: string; claim: string; overrules?: boolean }
  /** The keys, usually names, under which it is found while it waits. */
  keys: (change: Change) => string[]
  /** The entities that it cannot do without. Those that memory lacks are added before it is written. */
  needs: (change: Change) => { name: string; type: string }[]
  /** Stores confirmed changes, which come in story order. */
  write: (writing: Writing, changes: readonly Stamped<Change>[]) => Promise<unknown>
}
