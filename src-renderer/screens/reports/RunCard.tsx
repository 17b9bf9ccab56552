import { useState, type ReactNode } from 'react'
import type { LedgerRun, QualityResult } from '@shared/contract/ledger'
import { formatTime, useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'
import { FailureNote } from '../../ui/FailureNote'
import { dotted } from '../../ui/words'
import { TrailLink } from '../links/to-reports'
import { describeCost } from '../models/amounts'
import { agentName, formatSpan, phraseOr } from '../models/run-words'
import { CallDetails, RunContext } from './CallDetails'

type RemarkProps = QualityResult['remarks'][number] & { by: string; aside?: string }

/** A local check's own message is English, so its kind stands for it. */
export function Remark({ by, kind, quote, message, blocking, aside }: RemarkProps) {
  return (
    <div>
      <p className="quote">{quote}</p>
      <span className={blocking ? 'alert' : ''}>{by === 'local' ? phraseOr('review.kind', kind) : message}</span>{' '}
      <small className="muted">{aside}</small>
    </div>
  )
}

/** What it holds is read only once it is opened. */
function Fold({ summary, className, children }: { summary: ReactNode; className?: string; children: ReactNode }) {
  const [open, setOpen] = useState(false)
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className={className}>{summary}</summary>
      {open && <div className="stack opened">{children}</div>}
    </details>
  )
}

/** A run as a waterfall of its stages. */
export function RunCard({ run, leadsOn }: { run: LedgerRun; leadsOn: boolean }) {
  const { t } = useTranslation()
  const { id, trigger, state, failure, stages, results, seal, accept, candidateId } = run
  const start = Date.parse(run.startedAt)
  const end = Math.max(start + 1, ...[run, ...stages].map(({ startedAt, endedAt }) => Date.parse(endedAt ?? startedAt)))
  const percent = (ms: number) => `${(ms / (end - start)) * 100}%`
  return (
    <Card
      title={phraseOr('reports.trigger', trigger)}
      tone={state === 'failed' ? 'alert' : undefined}
      working={state === 'running'}
      status={dotted(
        state !== 'completed' && t(`reports.state.${state}`),
        describeCost(run.cost),
        formatTime(run.startedAt),
      )}
    >
      <FailureNote failure={failure} />
      {stages.map((call) => {
        const [from, to] = [Date.parse(call.startedAt), call.endedAt ? Date.parse(call.endedAt) : end]
        const bar = (
          <>
            <span className="one-line">
              {agentName(call.agent)} <small className="muted">{t(`reports.stage.${call.stage}`)}</small>
            </span>
            <span className="track" aria-hidden>
              <i
                className={call.failure ? 'failed' : ''}
                style={{ marginLeft: percent(from - start), width: percent(to - from) }}
              />
            </span>
            <small className="muted">{call.endedAt ? formatSpan(to - from) : '…'}</small>
            <small>{describeCost(call.cost)}</small>
          </>
        )
        return (
          <Fold key={call.id} className="stage" summary={bar}>
            <CallDetails call={call} />
          </Fold>
        )
      })}
      {run.contextHash && (
        <Fold summary={t('reports.context')}>
          <RunContext runId={id} />
        </Fold>
      )}
      {results.length > 0 && (
        <Fold summary={t('reports.results', { count: results.length })}>
          {results.map(({ judge, rubric, conclusion, score, remarks }, at) => (
            <div key={at} className="stack">
              <div className="row">
                <strong>{agentName(judge)}</strong>
                <span className="spacer">
                  {dotted(conclusion !== 'scored' && t(`reports.conclusion.${conclusion}`), score?.toLocaleString())}
                </span>
                <code className="muted">{rubric}</code>
              </div>
              {remarks.map((remark, index) => (
                <Remark key={index} by={judge} {...remark} />
              ))}
            </div>
          ))}
        </Fold>
      )}
      <div className="row muted small">
        <span className="spacer one-line">
          {accept && (
            <>
              {t('reports.receipt')} <code>{accept.receipt.slice(0, 12)}</code> ·{' '}
            </>
          )}
          {seal && (
            <>
              {t('reports.seal', { turn: seal.turn })}{' '}
              <code title={`${seal.previous} → ${seal.hash}`}>{seal.hash.slice(0, 12)}</code>
            </>
          )}
        </span>
        {leadsOn && candidateId && <TrailLink of={{ candidateId }}>{t('reports.itsDraft')}</TrailLink>}
      </div>
    </Card>
  )
}
