import { useMemo } from 'react'
import type { Relation } from '@shared/contract/world'
import { clip } from '@shared/prose/text'
import { useTranslation } from '../../i18n'
import { layOut, type RelationEnd } from './graph-layout'

const radiusOf = (neighbours: number) => Math.min(16, 6 + neighbours * 1.5)

export function RelationGraph({
  relations,
  focus,
  onFocus,
}: {
  relations: Relation[]
  focus?: RelationEnd
  onFocus: (party: RelationEnd) => void
}) {
  const { t } = useTranslation()
  const { nodes, links, hidden, reach } = useMemo(() => layOut(relations, focus?.id), [relations, focus?.id])
  const [width, height] = reach
  const centre = nodes.find(({ id }) => id === focus?.id)
  const near = new Set([centre, ...(centre?.neighbours ?? [])].map((node) => node?.id))
  const dim = (lit: boolean) => (!centre || lit ? '' : 'dim')
  return (
    <>
      <svg
        className="graph"
        viewBox={`${-width} ${-height} ${2 * width} ${2 * height}`}
        role="group"
        aria-label={t('relations.graph')}
      >
        {links.map(([key, { source, target, labels }]) => (
          <g key={key} className={`link ${dim(source.id === focus?.id || target.id === focus?.id)}`}>
            <line x1={source.x} y1={source.y} x2={target.x} y2={target.y} />
            <text x={(source.x + target.x) / 2} y={(source.y + target.y) / 2}>
              {clip(labels.join(' · '), 16)}
            </text>
          </g>
        ))}
        {nodes.map(({ id, name, neighbours, x, y }) => (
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
            <circle r={radiusOf(neighbours.size)} /> <text y={radiusOf(neighbours.size) + 14}>{clip(name, 16)}</text>
          </g>
        ))}
      </svg>
      {hidden > 0 && <p className="muted small graph-note">{t('relations.hidden', { count: hidden })}</p>}
    </>
  )
}
