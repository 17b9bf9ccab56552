import type { KeyboardEvent, MouseEvent } from 'react'
import type { ChapterHealth } from '@shared/contract/review'
import { useWork } from '../../../app/open-work'
import { useTranslation } from '../../../i18n'

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1)

/** Each row's bar for a chapter, from 0 to 1. */
const rows = {
  tension: ({ pace }) => mean(pace?.tension ?? []) / 10,
  payoffs: ({ pace }) => (pace?.beats.filter(({ kind }) => kind === 'payoff').length ?? 0) / 3,
  hooks: ({ pace }) => (pace?.hook ? 0.3 : 0),
  padding: ({ pace }) => (pace?.padding ?? 0) * 3,
  health: ({ health }) => (health ?? 0) / 100,
} satisfies Record<string, (chapter: ChapterHealth) => number>

const fewestColumns = 24

interface Props {
  chapters: readonly ChapterHealth[]
  chosen: ChapterHealth
  onChoose: (position: number) => void
}

/** A bar for each chapter of the book. Each row is one SVG path, so that 3,000 chapters draw quickly. */
export function BookChart({ chapters, chosen, onChoose }: Props) {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const [first, last] = [chapters[0]?.position ?? 1, chapters.at(-1)?.position ?? 1]
  const columns = Math.max(fewestColumns, last - first + 1)
  const width = columns > 200 ? 1 : 0.8

  function point({ clientX, currentTarget }: MouseEvent): void {
    const box = currentTarget.getBoundingClientRect()
    const position = first + Math.floor(((clientX - box.left) / box.width) * columns)
    onChoose((chapters.find((each) => each.position >= position) ?? chapters.at(-1) ?? chosen).position)
  }
  function step(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
    if (by) onChoose((chapters[chapters.indexOf(chosen) + by] ?? chosen).position)
  }

  return (
    <div className="book-chart card">
      <ul className="muted small">
        {Object.keys(rows).map((row) => (
          <li key={row}>{t(`pace.row.${row as keyof typeof rows}`)}</li>
        ))}
      </ul>
      <svg
        viewBox={`0 0 ${columns} 5`}
        preserveAspectRatio="none"
        role="slider"
        tabIndex={0}
        aria-label={t('pace.book')}
        aria-valuenow={chosen.position}
        aria-valuemin={first}
        aria-valuemax={last}
        aria-valuetext={nameAt(chosen.position)}
        onClick={point}
        onKeyDown={step}
      >
        <rect className="chosen" x={chosen.position - first - 0.1} width={Math.max(1, columns / 200)} height={5} />
        {Object.entries(rows).map(([row, heightOf], nth) => {
          const bar = (chapter: ChapterHealth) => {
            const height = 0.85 * Math.min(1, heightOf(chapter))
            return height > 0
              ? `M${chapter.position - first},${nth + 1}v-${height.toFixed(2)}h${width}V${nth + 1}z`
              : ''
          }
          return (
            <g key={row}>
              <path className={row} d={chapters.map(bar).join('')} />
              <line x2={columns} y1={nth + 1} y2={nth + 1} />
            </g>
          )
        })}
      </svg>
      <p className="row muted small">
        <span className="spacer">{nameAt(first)}</span>
        {columns > fewestColumns && nameAt(last)}
      </p>
    </div>
  )
}
