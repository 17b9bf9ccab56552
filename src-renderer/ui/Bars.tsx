import './bars.css'
import type { Tone } from './Card'

export interface Bar {
  /** What it stands for, and its figure. */
  words: string
  /** Null is drawn as a gap. */
  value: number | null
  tone?: Tone
  onChoose?: () => void
}

interface Props {
  bars: readonly Bar[]
  height: number
  /** The value of a bar of full height. */
  most?: number
  /** A value to rule a line at. */
  line?: number
}

/** More bars than this would trap the keyboard. */
const mostTabStops = 40

/** Upright bars side by side, each of which may lead to what it counts. */
export function Bars({ bars, height, most = Math.max(...bars.map(({ value }) => value ?? 0)), line }: Props) {
  const share = (value: number) => `${most > 0 ? (value / most) * 100 : 0}%`
  return (
    <div className="bars" style={{ height }}>
      {line !== undefined && <hr style={{ bottom: share(line) }} />}
      {bars.map(({ words, value, tone = 'good', onChoose }, at) => (
        <button
          key={at}
          type="button"
          className={`tone-${tone}`}
          tabIndex={onChoose && bars.length <= mostTabStops ? 0 : -1}
          title={words}
          aria-label={words}
          onClick={onChoose}
        >
          {value !== null && <i style={{ height: share(value) }} />}
        </button>
      ))}
    </div>
  )
}
