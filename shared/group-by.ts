/** Like `Map.groupBy`, which Node 20 lacks, but an item may have several keys. */
export function groupBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => string | string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    for (const key of [keysOf(item)].flat()) {
      const group = groups.get(key)
      if (group) group.push(item)
      else groups.set(key, [item])
    }
  }
  return groups
}
