import './pace-chart.css'
import type { ChapterPace } from '@shared/contract/pace'
import { clip } from '@shared/prose/text'
import { useTranslation } from '../../../i18n'

/** A smooth line through values from 0 to 10, in a box of 300 by 44. */
function curveOf(values: readonly number[]): string {
  const step = 300 / (values.length - 1)
  const heights = values.map((value) => 42 - value * 4)
  return heights
    .map((y, at) =>
      at === 0
        ? `M0,${y}`
        : `C${(at - 0.5) * step},${heights[at - 1] ?? y} ${(at - 0.5) * step},${y} ${at * step},${y}`,
    )
    .join(' ')
}

interface Props {
  tension?: readonly number[]
  /** The template's emotion curve, drawn dashed. */
  wanted?: readonly number[]
  beats?: ChapterPace['beats']
  onBeat?: (quote: string) => void
}

/** A chapter from start to end: its tension, and under that its beats and padding. */
export function PaceChart({ tension = [], wanted, beats = [], onBeat }: Props) {
  const { t } = useTranslation()
  return (
    <div className="pace-chart">
      <svg viewBox="0 0 300 44" preserveAspectRatio="none" role="img" aria-label={t('review.tension')}>
        {tension.length > 1 && <path d={`${curveOf(tension)} V44 H0 Z`} className="area" />}
        {wanted && <path d={curveOf(wanted)} className="wanted" />}
        {tension.length > 1 && <path d={curveOf(tension)} className="line" />}
      </svg>
      {beats.length > 0 && (
        <div className="beat-map">
          {beats.map(({ kind, at, quote }, nth) => {
            const words = `${t(`pace.beat.${kind}`)} · ${clip(quote, 60)}`
            const style = { left: `${at * 100}%` }
            return (
              <button
                key={nth}
                className={`beat ${kind}`}
                style={style}
                title={words}
                aria-label={words}
                onClick={() => onBeat?.(quote)}
              />
            )
          })}
        </div>
      )}
      {tension.length > 1 && wanted && (
        <p className="row wrap muted small">
          <span>
            <i className="curve-key" /> {t('pace.row.tension')}
          </span>
          <span>
            <i className="curve-key wanted" /> {t('pace.template')}
          </span>
          {[...new Set(beats.map(({ kind }) => kind))].map((kind) => (
            <span key={kind}>
              <i className={`beat ${kind}`} /> {t(`pace.beat.${kind}`)}
            </span>
          ))}
        </p>
      )}
    </div>
  )
}
