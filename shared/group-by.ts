export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** Like `Map.groupBy`, which Node 20 lacks, but an item may have several keys. */
export function groupBy<Item, Key = string>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Key | Key[],
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const keys = keysOf(item)
    if (Array.isArray(keys)) for (const key of keys) addTo(groups, key, item)
    else addTo(groups, keys, item)
  }
  return groups
}
