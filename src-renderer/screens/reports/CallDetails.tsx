import type { LedgerCall } from '@shared/contract/ledger'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { FailureNote } from '../../ui/FailureNote'
import { Pairs } from '../../ui/Pairs'
import { phraseOr } from '../models/run-words'

/** A call in full: its models, tokens, prompt and reply. */
export function CallDetails({ call }: { call: LedgerCall }) {
  const { t } = useTranslation()
  const sent = useReadOrThrow('ledger.call', { workId: useWork().workId, callId: call.id })
  const { provider, requestedModel, actualModel, fellBack, inputTokens, cachedTokens, outputTokens } = call
  const none = t('reports.noData')
  const texts = sent && [
    ...sent.turns.map(({ role, text }) => [phraseOr('reports.role', role), text]),
    ...(sent.schema ? [[t('reports.schema'), sent.schema]] : []),
    [t('reports.reply'), sent.reply ?? none],
  ]
  return (
    <>
      <FailureNote failure={call.failure} />
      <Pairs
        pairs={[
          [t('reports.requested'), `${provider} · ${requestedModel}${fellBack ? ` (${t('settings.fallback')})` : ''}`],
          [t('reports.actual'), actualModel ?? none],
          [t('reports.promptVersion'), <code>{call.promptVersion}</code>],
          [
            t('reports.tokens'),
            [inputTokens, cachedTokens, outputTokens].map((each) => each?.toLocaleString() ?? none).join(' / '),
          ],
          [t('reports.finish'), call.finishReason ?? none],
          [t('reports.receipt'), call.receipt ? <code>{call.receipt.slice(0, 16)}</code> : none],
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

export function RunContext({ runId }: { runId: string }) {
  const { t } = useTranslation()
  const context = useReadOrThrow('ledger.context', { workId: useWork().workId, runId })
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
