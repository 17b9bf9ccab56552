import type { ChapterPace } from './contract/pace'

export interface PacedChapter {
  position: number
  length: number
  /** Null for one that no pace review has read. */
  pace: Pick<ChapterPace, 'beats'> | null
}

/**
 * The stretches of the book that go on for more than `allowed`, in the unit of a chapter's length, without a payoff. A
 * chapter that no pace review has read may have one, so it ends a stretch.
 */
export function droughtsIn(chapters: readonly PacedChapter[], allowed: number) {
  const droughts: { from: number; to: number; length: number }[] = []
  let run: (typeof droughts)[number] | undefined
  function extend(position: number, length: number): void {
    if (length > 0) run = { from: run?.from ?? position, to: position, length: (run?.length ?? 0) + length }
  }
  function end(): void {
    if (run && run.length > allowed) droughts.push({ ...run, length: Math.round(run.length) })
    run = undefined
  }
  for (const { position, length, pace } of chapters) {
    let read = 0
    for (const { at } of pace?.beats.filter(({ kind }) => kind === 'payoff') ?? []) {
      extend(position, (at - read) * length)
      end()
      read = at
    }
    if (pace) extend(position, (1 - read) * length)
    else end()
  }
  end()
  return droughts
}
