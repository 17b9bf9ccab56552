/** Like `Map.groupBy`, which Node 20 lacks, but an item may have several keys. */
export function groupBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => string | string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  const add = (key: string, item: Item) => groups.get(key)?.push(item) ?? groups.set(key, [item])
  for (const item of items) {
    const keys = keysOf(item)
    if (typeof keys === 'string') add(keys, item)
    else for (const key of keys) add(key, item)
  }
  return groups
}
