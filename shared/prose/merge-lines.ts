import { diffArrays } from 'diff'

/** Past this many changed lines, all of the base is taken to be replaced. */
const mostChanges = 2000

/** Which of the base's lines are gone, and what was added before each of them, or after the last. */
function editsOf(base: string[], lines: string[]) {
  const gone = new Set<number>()
  const added = new Map<number, string[]>()
  const runs = diffArrays(base, lines, { maxEditLength: mostChanges })
  if (!runs) return { gone: new Set(base.keys()), added: added.set(base.length, lines) }
  let at = 0
  for (const run of runs) {
    if (run.added) added.set(at, run.value)
    else for (const end = at + run.count; at < end; at++) if (run.removed) gone.add(at)
  }
  return { gone, added }
}

/**
 * Joins two texts that were each made from `base`. A line that either added or changed is kept, and one that either
 * deleted is gone. Where both wrote in one place `theirs` comes first, without any line that is only the start of one
 * of `ours`.
 */
export function mergeLines(base: string, theirs: string, ours: string): string {
  if (theirs === base || theirs === ours) return ours
  if (ours === base) return theirs
  const lines = base.split('\n')
  const [their, our] = [editsOf(lines, theirs.split('\n')), editsOf(lines, ours.split('\n'))]
  return [...lines, undefined]
    .flatMap((line, at) => {
      const [first, second] = [their.added.get(at) ?? [], our.added.get(at) ?? []]
      const outdone = new Set(first.filter((each) => each && second.some((other) => other.startsWith(each))))
      const kept = line === undefined || their.gone.has(at) || our.gone.has(at) ? [] : [line]
      return [...first.filter((each) => !outdone.has(each)), ...second, ...kept]
    })
    .join('\n')
}
