import { Fragment } from 'react'
import { useTranslation } from 'react-i18next'
import { fieldLabel, typeLabel, valueLabel } from '@shared/vocabulary'
import { useRead } from '../../../app/queries'
import { interfaceLanguage } from '../../../i18n'
import { Card } from '../../../ui/Card'
import { Empty } from '../../../ui/Empty'
import { useChapter } from '../desk-state'

/** What the bible holds, at this chapter's end, on those whom it names. */
export function CastTab() {
  const { t } = useTranslation()
  const { data: cards } = useRead('bible.cast', useChapter().ref)
  const language = interfaceLanguage()
  if (cards?.length === 0) return <Empty title={t('cast.empty')}>{t('cast.emptyHint')}</Empty>
  return cards?.map(({ id, name, type, protagonist, aliases, fields }) => (
    <Card key={id} title={name} status={protagonist ? t('cast.protagonist') : typeLabel(type, language)}>
      {aliases.length + fields.length > 0 && (
        <dl className="facts">
          {aliases.length > 0 && (
            <>
              <dt>{t('cast.aliases')}</dt>
              <dd>{aliases.join(' · ')}</dd>
            </>
          )}
          {fields.map(({ field, values }) => (
            <Fragment key={field}>
              <dt>{fieldLabel(field, language)}</dt>
              {values.map(({ value, quote }) => (
                <dd key={value} title={quote ?? undefined}>
                  {valueLabel(field, value, language)}
                </dd>
              ))}
            </Fragment>
          ))}
        </dl>
      )}
    </Card>
  ))
}
