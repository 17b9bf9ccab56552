import { eachDayOfInterval, lightFormat, subDays } from 'date-fns'
import { useState } from 'react'
import type { SpendingReport, Sum } from '@shared/contract/ledger'
import { formatMoney } from '@shared/money'
import { currencies, type Currency } from '@shared/presets'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Empty } from '../../ui/Empty'
import { Segments } from '../../ui/Segments'
import { showReports } from '../links/to-reports'
import { describeCost } from '../models/amounts'
import { formatShare, formatSpan, phraseOr } from '../models/run-words'
import { Columns, Rows, type Bar } from './Charts'

const periods = ['7', '30', '90', '365'] as const

const allUnpriced = ({ calls, unpriced }: Sum) => calls === unpriced
const barOf = (sum: Sum, label: string): Bar => ({
  label,
  value: allUnpriced(sum) ? null : sum.amount,
  text: describeCost({
    amounts: allUnpriced(sum) ? {} : { [sum.currency]: sum.amount },
    unpriced: sum.unpriced,
    estimated: false,
  }),
})

interface InCurrencyProps {
  report: SpendingReport
  currency: Currency
  days: number
  today: Date
  byWork: boolean
}

/** Currencies are never added together, so each has charts of its own. */
function InCurrency({ report, currency, days, today, byWork }: InCurrencyProps) {
  const { t } = useTranslation()
  const of = (by: 'day' | 'work' | 'tier' | 'model') => report[by].filter((sum) => sum.currency === currency)
  if (of('day').length === 0) return null
  const byDay = new Map(of('day').map((sum) => [sum.key, sum]))
  const daily = eachDayOfInterval({ start: subDays(today, days - 1), end: today }).map((date): Bar => {
    const day = lightFormat(date, 'yyyy-MM-dd')
    const sum = byDay.get(day)
    const onChoose = () => showReports({ part: 'runs', filter: { day } })
    return { ...(sum ? barOf(sum, day) : { label: day, value: null, text: t('reports.noCalls') }), onChoose }
  })
  const total = of('day').reduce((sum, each) => ({
    ...sum,
    amount: sum.amount + each.amount,
    calls: sum.calls + each.calls,
    unpriced: sum.unpriced + each.unpriced,
  }))
  return (
    <section className="stack" aria-label={currency}>
      <h2>{t('reports.total', { cost: barOf(total, '').text })}</h2>
      {!allUnpriced(total) && (
        <Columns
          title={t('reports.by.day')}
          bars={daily}
          top={formatMoney(Math.max(...daily.map(({ value }) => value ?? 0)), currency)}
        />
      )}
      <div className="charts">
        {byWork && (
          <Rows
            title={t('reports.by.work')}
            bars={of('work').map((sum) => barOf(sum, sum.key || t('reports.noWork')))}
          />
        )}
        <Rows
          title={t('reports.by.tier')}
          bars={of('tier').map((sum) => barOf(sum, phraseOr('settings.tier', sum.key)))}
        />
        <Rows
          title={t('reports.by.model')}
          bars={of('model').map((sum) => ({
            ...barOf(sum, sum.key),
            onChoose: () => showReports({ part: 'runs', filter: { model: sum.key } }),
          }))}
        />
      </div>
    </section>
  )
}

export function Spending() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [scope, setScope] = useState<'work' | 'library'>('work')
  const [period, setPeriod] = useState<(typeof periods)[number]>('30')
  const [today] = useState(() => new Date())
  const days = Number(period)
  const report = useReadOrThrow('ledger.spending', { days, ...(scope === 'work' && { workId }) })
  return (
    <>
      <div className="row">
        <Segments
          label={t('files.scope')}
          value={scope}
          onChange={setScope}
          options={[
            ['work', t('reports.thisWork')],
            ['library', t('reports.allWorks')],
          ]}
        />
        <Segments
          label={t('reports.period')}
          value={period}
          onChange={setPeriod}
          options={periods.map((each) => [each, t('serial.days', { count: Number(each) })])}
        />
      </div>
      {report?.calls === 0 && <Empty title={t('reports.none.spending')}>{t('reports.about.spending')}</Empty>}
      {report && report.calls > 0 && (
        <>
          {currencies.map((currency) => (
            <InCurrency key={currency} {...{ report, currency, days, today }} byWork={scope === 'library'} />
          ))}
          <dl className="rates">
            {(['cacheHitRate', 'fallbackRate', 'failureRate'] as const).map((rate) => (
              <div key={rate} className="card">
                <dt className="muted">{t(`reports.${rate}`)}</dt>
                <dd>{formatShare(report[rate])}</dd>
              </div>
            ))}
            <div className="card">
              <dt className="muted">{t('reports.callCount')}</dt>
              <dd>{report.calls.toLocaleString()}</dd>
            </div>
          </dl>
          {report.latency.length > 0 && (
            <Rows
              title={t('reports.latency')}
              bars={report.latency.map(({ model, medianMs, slowMs }) => ({
                label: model,
                value: medianMs,
                text: `${formatSpan(medianMs)} / ${formatSpan(slowMs)}`,
              }))}
            />
          )}
        </>
      )}
    </>
  )
}
