import { useState, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LedgerCall, LedgerRun, QualityResult } from '@shared/contract/ledger'
import { useWork } from '../../app/open-work'
import { describeFailure, formatTime } from '../../i18n'
import { Card } from '../../ui/Card'
import { describeCost } from '../settings/amounts'
import { useEntry } from './reading'
import { TrailLink } from './TrailLink'
import { agentName, formatSpan, phraseOr } from './words'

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

function Facts({ rows }: { rows: [label: string, value: ReactNode][] }) {
  return (
    <dl>
      {rows.map(([label, value]) => (
        <div key={label}>
          <dt className="muted">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

function Exchange({ call }: { call: LedgerCall }) {
  const { t } = useTranslation()
  const exchange = useEntry('ledger.call', { workId: useWork().workId, callId: call.id })
  const { provider, requestedModel, actualModel, fellBack, inputTokens, cachedTokens, outputTokens } = call
  const none = t('ledger.noData')
  const texts = exchange && [
    ...exchange.turns.map(({ role, text }) => [phraseOr('ledger.role', role), text]),
    ...(exchange.schema ? [[t('ledger.schema'), exchange.schema]] : []),
    [t('ledger.reply'), exchange.reply ?? none],
  ]
  return (
    <>
      {call.failure && <p className="alert">{describeFailure(call.failure)}</p>}
      <Facts
        rows={[
          [t('ledger.requested'), `${provider} · ${requestedModel}${fellBack ? ` (${t('settings.fallback')})` : ''}`],
          [t('ledger.actual'), actualModel ?? none],
          [t('ledger.promptVersion'), <code>{call.promptVersion}</code>],
          [
            t('ledger.tokens'),
            [inputTokens, cachedTokens, outputTokens].map((each) => each?.toLocaleString() ?? none).join(' / '),
          ],
          [t('ledger.finish'), call.finishReason ?? none],
          [t('ledger.receipt'), call.receipt ? <code>{call.receipt.slice(0, 16)}</code> : none],
        ]}
      />
      {texts?.map(([title, text], at) => (
        <section key={at} aria-label={title}>
          <h4>{title}</h4>
          <pre tabIndex={0}>{text}</pre>
        </section>
      ))}
    </>
  )
}

function FrozenContext({ runId }: { runId: string }) {
  const { t } = useTranslation()
  const context = useEntry('ledger.context', { workId: useWork().workId, runId })
  return [...(context?.items ?? []), ...(context?.omitted ?? [])].map(({ label, text, tokens, reason }, at) => (
    <details key={at} className={at < (context?.items.length ?? 0) ? '' : 'muted'}>
      <summary className="row">
        <span className="spacer one-line">{label}</span>
        <small className="muted">
          {t(`context.reason.${reason}`)} {tokens > 0 && `· ${tokens}`}
        </small>
      </summary>
      {text && <pre>{text}</pre>}
    </details>
  ))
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
      title={phraseOr('ledger.trigger', trigger)}
      tone={state === 'failed' ? 'alert' : undefined}
      working={state === 'running'}
      status={[state !== 'completed' && t(`ledger.state.${state}`), describeCost(run.cost), formatTime(run.startedAt)]
        .filter(Boolean)
        .join(' · ')}
    >
      {failure && <p className="alert">{describeFailure(failure)}</p>}
      {stages.map((call) => {
        const [from, to] = [Date.parse(call.startedAt), call.endedAt ? Date.parse(call.endedAt) : end]
        const bar = (
          <>
            <span className="one-line">
              {agentName(call.agent)} <small className="muted">{t(`ledger.stage.${call.stage}`)}</small>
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
            <Exchange call={call} />
          </Fold>
        )
      })}
      {run.contextHash && (
        <Fold summary={t('ledger.context')}>
          <FrozenContext runId={id} />
        </Fold>
      )}
      {results.length > 0 && (
        <Fold summary={t('ledger.results', { count: results.length })}>
          {results.map(({ judge, rubric, conclusion, score, remarks }, at) => (
            <div key={at} className="stack">
              <div className="row">
                <strong>{agentName(judge)}</strong>
                <span className="spacer">
                  {[conclusion !== 'scored' && t(`ledger.conclusion.${conclusion}`), score?.toLocaleString()]
                    .filter(Boolean)
                    .join(' · ')}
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
              {t('ledger.receipt')} <code>{accept.receipt.slice(0, 12)}</code> ·{' '}
            </>
          )}
          {seal && (
            <>
              {t('ledger.seal', { turn: seal.turn })}{' '}
              <code title={`${seal.previous} → ${seal.hash}`}>{seal.hash.slice(0, 12)}</code>
            </>
          )}
        </span>
        {leadsOn && candidateId && <TrailLink of={{ candidateId }}>{t('ledger.itsDraft')}</TrailLink>}
      </div>
    </Card>
  )
}
