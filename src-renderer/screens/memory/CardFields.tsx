import { Fragment } from 'react'
import { useTranslation } from 'react-i18next'
import type { Card } from '@shared/contract/bible'

/** An entity's state, in brief. */
export function CardFields({ card: { aliases, fields } }: { card: Card }) {
  const { t } = useTranslation()
  if (aliases.length + fields.length === 0) return null
  return (
    <dl className="facts">
      {aliases.length > 0 && (
        <>
          <dt>{t('cast.aliases')}</dt>
          <dd>{aliases.join(' · ')}</dd>
        </>
      )}
      {fields.map(({ field, label, values }) => (
        <Fragment key={field}>
          <dt>{label}</dt>
          {values.map(({ factId, text, quote }) => (
            <dd key={factId} title={quote ?? undefined}>
              {text}
            </dd>
          ))}
        </Fragment>
      ))}
    </dl>
  )
}
