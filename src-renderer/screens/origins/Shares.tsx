import './origins.css'
import { originKinds, type OriginLengths } from '@shared/contract/origins'
import { useWork } from '../../app/open-work'
import { formatLength, useTranslation } from '../../i18n'

export const totalOf = (lengths: OriginLengths): number => originKinds.reduce((sum, kind) => sum + lengths[kind], 0)

/** A share as a percentage. Rounding never makes it 0% unless it is none, or 100% unless it is all. */
export function percentOf(length: number, total: number): string {
  if (length === 0 || length === total) return length === 0 ? '0%' : '100%'
  return `${Math.min(99.9, Math.max(0.1, (length / total) * 100)).toFixed(1)}%`
}

/** A bar of who wrote how much, which is also the key to the tints. */
export function Shares({ lengths }: { lengths: OriginLengths }) {
  const { t } = useTranslation()
  const { language } = useWork().work
  return (
    <>
      <div className="shares-bar">
        {originKinds.map((kind) => (
          <i key={kind} className={`by-${kind}`} style={{ flexGrow: lengths[kind] }} />
        ))}
      </div>
      <ul className="shares">
        {originKinds.map((kind) => (
          <li key={kind} className="row" title={formatLength(lengths[kind], language)}>
            <i className={`by-${kind}`} />
            {t(`origins.kinds.${kind}`)} <span className="muted">{percentOf(lengths[kind], totalOf(lengths))}</span>
          </li>
        ))}
      </ul>
    </>
  )
}
