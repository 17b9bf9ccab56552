import { expect, test } from 'vitest'
import { layOut } from './graph-layout'

const related = (from, to, until = null) => ({
  from: { id: from, name: from },
  to: { id: to, name: to },
  typeLabel: 'ally',
  until,
})
/** Sixty lords with five retainers each, and no lord related to another. */
const households = Array.from({ length: 300 }, (_, at) => related(`lord ${at % 60}`, `retainer ${at}`))

test('a cast too large to draw is cut to parts that hang together', () => {
  const { nodes, links, hidden } = layOut(households)
  const linked = new Set(links.flatMap(([, { source, target }]) => [source.id, target.id]))
  expect([nodes.length, linked.size, hidden]).toEqual([24, 24, 336])
})

test('the focus is drawn with those around it, however few they are', () => {
  const ids = layOut(households, 'retainer 299').nodes.map(({ id }) => id)
  expect(ids.slice(0, 2)).toEqual(['retainer 299', 'lord 59'])
})

test('a relation that has ended is not drawn', () => {
  expect(layOut([related('a', 'b'), related('b', 'c', 3)]).nodes.map(({ id }) => id)).toEqual(['a', 'b'])
})
