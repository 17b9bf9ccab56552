export interface Bar {
  label: string
  /** Null is drawn as a gap, never as nothing spent or scored. */
  value: number | null
  text: string
  onChoose?: () => void
}

const heightOf = ({ value }: Bar, most: number) => `${most > 0 ? ((value ?? 0) / most) * 100 : 0}%`
const mostOf = (bars: readonly Bar[]) => Math.max(...bars.map(({ value }) => value ?? 0))

const widestColumn = 72

/** Upright bars over days or chapters. */
export function Columns({
  title,
  bars,
  most = mostOf(bars),
  top,
}: {
  title: string
  bars: Bar[]
  most?: number
  top: string
}) {
  const span = { maxWidth: bars.length * widestColumn }
  return (
    <figure className="card" aria-label={title}>
      <figcaption className="row">
        <h3 className="spacer">{title}</h3>
        <small className="muted">↑ {top}</small>
      </figcaption>
      <div className="columns" style={span}>
        {bars.map((bar) => (
          <button
            key={bar.label}
            type="button"
            aria-label={`${bar.label}: ${bar.text}`}
            title={`${bar.label}: ${bar.text}`}
            onClick={bar.onChoose}
          >
            {bar.value !== null && <i style={{ height: heightOf(bar, most) }} />}
          </button>
        ))}
      </div>
      <div className="row muted small" style={span}>
        <span className="spacer">{bars[0]?.label}</span>
        {bars.length > 1 && bars.at(-1)?.label}
      </div>
    </figure>
  )
}

/** Level bars, each with its name and its figure. */
export function Rows({ title, bars }: { title: string; bars: Bar[] }) {
  const most = mostOf(bars)
  return (
    <figure className="card" aria-label={title}>
      <figcaption>
        <h3>{title}</h3>
      </figcaption>
      {bars.map((bar, at) => (
        <div key={at} className="level">
          {bar.onChoose ? (
            <button type="button" className="one-line chapter-link" onClick={bar.onChoose}>
              {bar.label}
            </button>
          ) : (
            <span className="one-line">{bar.label}</span>
          )}
          <span className="track" aria-hidden>
            {bar.value !== null && <i style={{ width: heightOf(bar, most) }} />}
          </span>
          <span>{bar.text}</span>
        </div>
      ))}
    </figure>
  )
}
