import './findings.css'
import i18next from 'i18next'
import { useTranslation } from 'react-i18next'
import type { Finding, Place } from '@shared/contract/review'

/** A model's finding is named after its review too. */
export function titleOf({ review, kind }: Pick<Finding, 'review' | 'kind'>): string {
  const name = i18next.t(`review.kind.${kind}`, kind)
  return review === 'local'
    ? name.charAt(0).toUpperCase() + name.slice(1)
    : `${i18next.t(`review.by.${review}`)} · ${name}`
}

/** Why a place that code has found is noted, in the interface's language. */
export function explain({ kind, message }: Pick<Finding, 'kind' | 'message'>, { about, meant, amount }: Place): string {
  return i18next.t(`review.why.${kind}`, message, { about, meant, amount })
}

/** The other side of a finding: what it contradicts, repeats or leaves waiting. */
export function Against({ kind, against }: Pick<Finding, 'kind' | 'against'>) {
  const { t } = useTranslation()
  if (!against) return null
  const { source, quote } = against
  const relation =
    kind === 'missed' ? 'plantedIn' : kind !== 'repeat' ? 'against' : source ? 'repeats' : 'repeatsItself'
  return (
    <>
      <p className="muted small">{t(`review.${relation}`, { source })}</p>
      <p className="quote">{quote}</p>
    </>
  )
}
