import type { JudgedClaim } from '@shared/contract/review'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dot } from '../../ui/Card'
import { useReveal } from '../chapter/linking'
import { PassageLink } from '../chapter/PassageLink'

const tones = { agrees: 'good', contradicts: 'alert', not_found: 'plain' } as const
const verdicts = Object.keys(tones) as JudgedClaim['verdict'][]

function Claim({ quote, claim, verdict, against }: JudgedClaim) {
  const { t } = useTranslation()
  const position = useWork().positionOf(against?.chapterId)
  const reveal = useReveal()
  return (
    <li className="claim">
      <Dot tone={tones[verdict]} look={verdict === 'not_found' ? 'hollow' : ''} />
      <div className="spacer">
        <button title={quote} onClick={() => reveal(quote)}>
          {claim} <span className="muted">{t(`review.claims.is.${verdict}`)}</span>
        </button>
        {against && position > 0 && <PassageLink position={position} text={against.quote} />}
        {against && position === 0 && (
          <p className="quote">
            {against.quote} <small className="muted">{against.source}</small>
          </p>
        )}
      </div>
    </li>
  )
}

/** What continuity looked up in earlier chapters. Each leads to its sentence and to its passage. */
export function Claims({ claims }: { claims: readonly JudgedClaim[] }) {
  const { t } = useTranslation()
  if (claims.length === 0) return <p className="muted small">{t('review.claims.none')}</p>
  const tally = verdicts.flatMap((verdict) => {
    const count = claims.filter((claim) => claim.verdict === verdict).length
    return count > 0 ? t(`review.claims.${verdict}`, { count }) : []
  })
  return (
    <details className="folded small">
      <summary>
        {t('review.claims.title', { count: claims.length, tally: tally.join(t('review.claims.comma')) })}
      </summary>
      <ul className="stack claims">
        {claims.map((claim, at) => (
          <Claim key={`${at} ${claim.quote}`} {...claim} />
        ))}
      </ul>
    </details>
  )
}
