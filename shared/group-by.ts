export function addTo<Item>(groups: Map<string, Item[]>, key: string, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** Like `Map.groupBy`, which Node 20 lacks, but an item may have several keys. */
export function groupBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => string | string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const keys = keysOf(item)
    if (typeof keys === 'string') addTo(groups, keys, item)
    else for (const key of keys) addTo(groups, key, item)
  }
  return groups
}
