import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force'
import type { Relation } from '@shared/contract/world'

export type RelationEnd = Relation['from']
type GraphNode = RelationEnd & { neighbours: Set<GraphNode>; x: number; y: number }

/** More than this cannot be read in a small window. */
const mostNodes = 24

function nodesOf(relations: readonly Relation[]): Map<string, GraphNode> {
  const nodes = new Map<string, GraphNode>()
  function nodeOf(party: RelationEnd): GraphNode {
    const node = nodes.get(party.id) ?? { ...party, neighbours: new Set(), x: NaN, y: NaN }
    nodes.set(party.id, node)
    return node
  }
  for (const { from, to } of relations) {
    nodeOf(from).neighbours.add(nodeOf(to))
    nodeOf(to).neighbours.add(nodeOf(from))
  }
  return nodes
}

/** Goes outwards from the focus, or else from the best connected, so that what is drawn hangs together. */
function choose(all: Map<string, GraphNode>, focus?: GraphNode): GraphNode[] {
  if (all.size <= mostNodes) return [...all.values()]
  const bestFirst = (nodes: Iterable<GraphNode>) => [...nodes].sort((a, b) => b.neighbours.size - a.neighbours.size)
  const chosen = new Set<GraphNode>()
  for (const seed of [focus ?? [], bestFirst(all.values())].flat()) {
    // A set is walked in the order in which it grows.
    for (const node of chosen.add(seed)) {
      if (chosen.size >= mostNodes) return [...chosen].slice(0, mostNodes)
      for (const neighbour of bestFirst(node.neighbours)) chosen.add(neighbour)
    }
  }
  return [...chosen].slice(0, mostNodes)
}

/** Places the relations that still hold around the origin. `reach` is how far they go from it. */
export function layOut(relations: readonly Relation[], focusId?: string) {
  const current = relations.filter(({ until }) => until === null)
  const all = nodesOf(current)
  const nodes = choose(all, all.get(focusId ?? ''))
  const drawn = new Map(nodes.map((node) => [node.id, node]))
  const links = new Map<string, { source: GraphNode; target: GraphNode; labels: string[] }>()
  for (const { from, to, typeLabel } of current) {
    const [source, target] = [drawn.get(from.id), drawn.get(to.id)]
    if (!source || !target) continue
    const key = [from.id, to.id].sort().join()
    links.set(key, { source, target, labels: [...(links.get(key)?.labels ?? []), typeLabel] })
  }
  // The nodes get their own room only after the links have untangled.
  forceSimulation(nodes)
    .force('links', forceLink([...links.values()]).distance(nodes.length > mostNodes / 2 ? 170 : 230))
    .force('apart', forceManyBody().strength(nodes.length > mostNodes / 2 ? -500 : -1500))
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.14))
    .stop()
    .tick(70)
    .force('room', forceCollide(46))
    .tick(40)
  const reach = (axis: 'x' | 'y', least: number) => Math.max(least, ...nodes.map((node) => Math.abs(node[axis]) + 50))
  return {
    nodes,
    links: [...links],
    hidden: all.size - nodes.length,
    reach: [reach('x', 400), reach('y', 280)] as const,
  }
}
