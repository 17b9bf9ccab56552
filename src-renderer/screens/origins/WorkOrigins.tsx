import { FileDown } from 'lucide-react'
import { act } from '../../app/actions'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { useLayout } from '../chapter/open-chapter'
import { exportWorkReport } from './origin-files'
import { percentOf, Shares, totalOf } from './Shares'

export function WorkOrigins() {
  const { t } = useTranslation()
  const open = useWork()
  const { data: report } = useRead('origins.report', { workId: open.workId })
  if (!report) return null
  const helped = report.chapters.filter(({ lengths }) => lengths.generated > 0)
  function show(position: number): void {
    useLayout.setState({ tinted: true })
    open.jumpTo(position)
  }
  return (
    <Section
      landmark
      title={t('origins.title')}
      tools={
        <Button icon={FileDown} onClick={() => act(() => exportWorkReport(open))}>
          {t('origins.exportWork')}
        </Button>
      }
    >
      <div className="card">
        <Shares lengths={report.total} />
        <p className="muted">{t('origins.method')}</p>
      </div>
      <div className="card divided" hidden={helped.length === 0}>
        <Paged items={helped} size={10}>
          {({ position, lengths, models }) => (
            <div key={position} className="row">
              <button className="one-line link" onClick={() => show(position)}>
                {open.headingAt(position)}
              </button>
              <span className="muted one-line spacer">{models.join(', ')}</span>
              {t('origins.kinds.generated')} {percentOf(lengths.generated, totalOf(lengths))}
            </div>
          )}
        </Paged>
      </div>
    </Section>
  )
}
