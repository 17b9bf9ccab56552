import './settings.css'
import { useTranslation } from 'react-i18next'
import { checkers } from '@shared/contract/review'
import { useRead } from '../../app/queries'
import { describeFailure, formatTime } from '../../i18n'
import { Dialog } from '../../ui/Dialog'
import { describeCost } from './amounts'

const recentRuns = 20
const counts = ['inputTokens', 'cachedTokens', 'outputTokens'] as const

/** A work's latest calls, newest first, with what each cost. */
export function CallsDialog({ workId, onClose }: { workId: string; onClose: () => void }) {
  const { t } = useTranslation()
  const runs = useRead('spending.runs', { workId, last: recentRuns }).data
  const calls = runs?.flatMap(({ calls, startedAt }) => calls.map((call) => ({ ...call, startedAt }))).reverse()
  function nameOf(agent: string): string {
    const checker = checkers.find((each) => each === agent)
    if (checker) return t(`review.by.${checker}`)
    return agent === 'writer' || agent === 'economy' ? t(`spending.agent.${agent}`) : agent
  }

  return (
    <Dialog wide title={t('spending.calls')} onClose={onClose}>
      {calls?.length === 0 && <p className="muted">{t('spending.noCalls')}</p>}
      <div className="calls" hidden={!calls?.length}>
        <table className="figures">
          <thead>
            <tr>
              <th>{t('spending.tokens')}</th>
              {(['input', 'cacheRead', 'output'] as const).map((column) => (
                <td key={column}>{t(`prices.${column}`)}</td>
              ))}
              <td>{t('spending.title')}</td>
            </tr>
          </thead>
          <tbody>
            {calls?.map((call, at) => (
              <tr key={at}>
                <th scope="row">
                  {nameOf(call.agent)}{' '}
                  <span className="muted">
                    {call.model} · {formatTime(call.startedAt)}
                  </span>
                  {call.failure && <div className="alert small">{describeFailure(call.failure)}</div>}
                </th>
                {counts.map((count) => (
                  <td key={count}>{call[count]?.toLocaleString() ?? t('prices.unknown')}</td>
                ))}
                <td>{describeCost(call.cost)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  )
}
