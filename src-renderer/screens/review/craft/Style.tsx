import { X } from 'lucide-react'
import { useState } from 'react'
import { generalDimensions, type Dimension } from '@shared/contract/style'
import { clip } from '@shared/prose/text'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { formatLength, useTranslation } from '../../../i18n'
import { Button, IconButton } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { Empty } from '../../../ui/Empty'
import { VersionSelect } from '../../../ui/VersionSelect'
import { OpenJobs } from '../../jobs/OpenJobs'
import { keepingPrevious } from '../../memory/as-of'
import { LearnStyle } from './LearnStyle'

function DimensionCard({ dimension: { key, value, unit, favourites, note, evidence } }: { dimension: Dimension }) {
  const { t } = useTranslation()
  const { language } = useWork().work
  const figure = unit === 'percent' ? `${Math.round(value)}%` : t(`style.unit.${unit}.${language}`, { value })
  return (
    <Card title={t(`style.dimension.${key}`)} status={figure}>
      <p className="muted small">
        {t(`style.counts.${key}`)}
        {favourites.length > 0 && (
          <span className="favourites" lang={language}>
            {favourites.join('　')}
          </span>
        )}
      </p>
      {note && <p>{note}</p>}
      {evidence.slice(0, 2).map(({ quote, source }, at) => (
        <p key={at} className="quote" lang={language}>
          {clip(quote, language === 'zh' ? 70 : 200)} <cite className="muted small one-line">{source}</cite>
        </p>
      ))}
      {evidence.length === 0 && <p className="muted small">{t('style.noneFound')}</p>}
    </Card>
  )
}

export function Style() {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const [version, setVersion] = useState<number>()
  const [learning, setLearning] = useState(false)
  const style = useRead('style.get', { workId, version }, keepingPrevious).data
  if (style === undefined) return null

  const close = () => {
    setLearning(false)
    setVersion(undefined)
  }
  const always = (
    <>
      <OpenJobs kind="style" workId={workId} />
      {learning && <LearnStyle merges={style !== null} onClose={close} />}
    </>
  )
  const learn = (label: string) => (
    <Button kind="primary" onClick={() => setLearning(true)}>
      {label}
    </Button>
  )
  if (!style) {
    return (
      <>
        {always}
        <Empty title={t('style.empty')} action={learn(t('style.learn'))}>
          {t('style.emptyHint')}
        </Empty>
      </>
    )
  }

  const revise = (without: string[]) =>
    act(() => call('style.revise', { workId, from: style.version, without }).then(close))
  const general = generalDimensions.length
  const groups = { general: style.dimensions.slice(0, general), chinese: style.dimensions.slice(general) }
  const length = formatLength(
    style.samples.reduce((sum, sample) => sum + sample.length, 0),
    work.language,
  )
  return (
    <>
      <div className="row">
        <h2 className="spacer">{t('style.fingerprint')}</h2>
        <VersionSelect versions={style.versions} value={style.version} onChange={setVersion} />
        {style.version < style.versions.length ? (
          <Button onClick={() => revise([])}>{t('style.goBack')}</Button>
        ) : (
          learn(t('style.addSamples'))
        )}
      </div>
      {always}
      <details className="fold">
        <summary>{t('style.learntFrom', { count: style.samples.length, length })}</summary>
        <ul className="card divided">
          {style.samples.map(({ id, label, length }) => (
            <li key={id} className="row">
              <span className="spacer one-line">{label}</span>
              <span className="muted small">{formatLength(length, work.language)}</span>
              <IconButton icon={X} label={t('style.removeSample', { label })} onClick={() => revise([id])} />
            </li>
          ))}
        </ul>
      </details>
      {(['general', 'chinese'] as const).map(
        (group) =>
          groups[group].length > 0 && (
            <section key={group} className="stack">
              {groups.chinese.length > 0 && <h3 className="muted">{t(`style.${group}`)}</h3>}
              <div className="dimensions">
                {groups[group].map((dimension) => (
                  <DimensionCard key={dimension.key} dimension={dimension} />
                ))}
              </div>
            </section>
          ),
      )}
    </>
  )
}
