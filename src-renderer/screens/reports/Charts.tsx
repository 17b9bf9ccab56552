import { Bars } from '../../ui/Bars'

export interface Bar {
  label: string
  /** Null is drawn as a gap, never as nothing spent or scored. */
  value: number | null
  text: string
  onChoose?: () => void
}

const widestColumn = 72

/** Upright bars over days or chapters. */
export function Columns({ title, bars, most, top }: { title: string; bars: Bar[]; most?: number; top: string }) {
  return (
    <figure className="card" aria-label={title}>
      <figcaption className="row">
        <h3 className="spacer">{title}</h3>
        <small className="muted">↑ {top}</small>
      </figcaption>
      <Bars height={130} most={most} bars={bars.map((bar) => ({ ...bar, words: `${bar.label}: ${bar.text}` }))} />
      <div className="row muted small" style={{ maxWidth: bars.length * widestColumn }}>
        <span className="spacer">{bars[0]?.label}</span>
        {bars.length > 1 && bars.at(-1)?.label}
      </div>
    </figure>
  )
}

/** Level bars, each with its name and its figure. */
export function Rows({ title, bars }: { title: string; bars: Bar[] }) {
  const most = Math.max(...bars.map(({ value }) => value ?? 0))
  return (
    <figure className="card" aria-label={title}>
      <figcaption>
        <h3>{title}</h3>
      </figcaption>
      {bars.map((bar, at) => (
        <div key={at} className="level" title={bar.label}>
          {bar.onChoose ? (
            <button type="button" className="one-line chapter-link" onClick={bar.onChoose}>
              {bar.label}
            </button>
          ) : (
            <span className="one-line">{bar.label}</span>
          )}
          <span className="track" aria-hidden>
            {bar.value !== null && <i style={{ width: `${most > 0 ? (bar.value / most) * 100 : 0}%` }} />}
          </span>
          <span>{bar.text}</span>
        </div>
      ))}
    </figure>
  )
}
