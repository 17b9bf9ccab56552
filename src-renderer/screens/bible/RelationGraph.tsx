import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { Relation } from '@shared/contract/world'
import { clip } from '@shared/prose/text'

type Party = Relation['from']
type GraphNode = Party & { degree: number; x: number; y: number }

/** More than this cannot be read. Past it, the graph shows the best connected, or those nearest the focus. */
const mostNodes = 40

function layOut(relations: readonly Relation[], focusId: string | undefined) {
  const current = relations.filter(({ until }) => until === null)
  const all = new Map<string, GraphNode>()
  for (const party of current.flatMap(({ from, to }) => [from, to])) {
    all.set(party.id, { ...party, degree: (all.get(party.id)?.degree ?? 0) + 1, x: NaN, y: NaN })
  }
  const near = new Set(
    current.flatMap(({ from, to }) => (from.id === focusId || to.id === focusId ? [from.id, to.id] : [])),
  )
  const claim = ({ id, degree }: GraphNode) =>
    degree + (all.size <= mostNodes ? 0 : id === focusId ? 2e6 : near.has(id) ? 1e6 : 0)
  const nodes = [...all.values()].sort((a, b) => claim(b) - claim(a)).slice(0, mostNodes)

  const links = new Map<string, { source: GraphNode; target: GraphNode; labels: string[] }>()
  for (const { from, to, typeLabel } of current) {
    const [source, target] = [from, to].map((party) => nodes.find(({ id }) => id === party.id))
    const key = [from.id, to.id].sort().join()
    if (source && target) links.set(key, { source, target, labels: [...(links.get(key)?.labels ?? []), typeLabel] })
  }
  // The nodes get their own room only after the links have untangled.
  forceSimulation(nodes)
    .force('links', forceLink([...links.values()]).distance(150))
    .force('apart', forceManyBody().strength(-900))
    .force('x', forceX().strength(0.04))
    .force('y', forceY().strength(0.07))
    .stop()
    .tick(120)
    .force('room', forceCollide(55))
    .tick(120)
  const reach = (axis: 'x' | 'y', least: number) => Math.max(least, ...nodes.map((node) => Math.abs(node[axis]) + 70))
  const [width, height] = [reach('x', 400), reach('y', 280)]
  return {
    nodes,
    links: [...links],
    near,
    hidden: all.size - nodes.length,
    viewBox: `${-width} ${-height} ${2 * width} ${2 * height}`,
  }
}

export function RelationGraph({
  relations,
  focus,
  onFocus,
}: {
  relations: Relation[]
  focus?: Party
  onFocus: (party: Party) => void
}) {
  const { t } = useTranslation()
  const { nodes, links, near, hidden, viewBox } = useMemo(() => layOut(relations, focus?.id), [relations, focus?.id])
  const dim = (lit: boolean) => (near.size === 0 || lit ? '' : 'dim')
  return (
    <>
      <svg className="graph" viewBox={viewBox} role="group" aria-label={t('relations.graph')}>
        {links.map(([key, { source, target, labels }]) => (
          <g key={key} className={`link ${dim(source.id === focus?.id || target.id === focus?.id)}`}>
            <line x1={source.x} y1={source.y} x2={target.x} y2={target.y} />
            <text x={(source.x + target.x) / 2} y={(source.y + target.y) / 2}>
              {clip(labels.join(' · '), 16)}
            </text>
          </g>
        ))}
        {nodes.map(({ id, name, degree, x, y }) => (
          <g
            key={id}
            className={`node ${dim(near.has(id))}`}
            transform={`translate(${x} ${y})`}
            role="button"
            tabIndex={0}
            aria-label={name}
            aria-pressed={id === focus?.id}
            onClick={() => onFocus({ id, name })}
            onKeyDown={({ key }) => key === 'Enter' && onFocus({ id, name })}
          >
            <circle r={Math.min(16, 6 + degree * 1.5)} />
            <text y={Math.min(16, 6 + degree * 1.5) + 14}>{clip(name, 16)}</text>
          </g>
        ))}
      </svg>
      {hidden > 0 && <p className="muted small graph-note">{t('relations.hidden', { count: hidden })}</p>}
    </>
  )
}
