/** Makes a value from some lists or other objects, and gives it again for as long as they are the very same. */
export function derived<Sources extends [object, ...unknown[]], T>(make: (...sources: Sources) => T) {
  const made = new WeakMap<object, { sources: Sources; value: T }>()
  return (...sources: Sources): T => {
    const last = made.get(sources[0])
    if (last && sources.every((source, at) => source === last.sources[at])) return last.value
    const value = make(...sources)
    made.set(sources[0], { sources, value })
    return value
  }
}
