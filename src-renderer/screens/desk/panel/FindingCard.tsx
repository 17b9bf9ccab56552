import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Finding } from '@shared/contract/review'
import { useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { saveAll } from '../../../app/saving'
import { Button } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { useChapter } from '../desk-state'
import { LinkedQuote, useLinkedCard } from './linking'

function Ruling({ finding }: { finding: Finding }) {
  const { t } = useTranslation()
  const { ref, report, manuscript, take } = useChapter()
  const [reason, setReason] = useState<string>()
  const [busy, run] = useAction()
  const { id: findingId, quote, fix } = finding

  // A draft cannot be edited, so working on one takes it into the chapter first.
  async function applyFix(text: string): Promise<void> {
    await take('replace')
    manuscript.replace(quote, text, { kind: 'generated', candidateId: report?.candidateId ?? null })
    await saveAll()
  }
  const edit = () => take('replace').then(() => requestAnimationFrame(() => manuscript.select(quote)))

  if (reason !== undefined) {
    return (
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault()
          run(() => call('review.rule', { ...ref, findingId, state: 'dismissed', reason }))
        }}
      >
        <input
          className="input"
          autoFocus
          aria-label={t('review.reason')}
          placeholder={t('review.reason')}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <Button type="submit" kind="primary">
          {t('review.dismissIt')}
        </Button>
        <Button kind="quiet" onClick={() => setReason(undefined)}>
          {t('app.cancel')}
        </Button>
      </form>
    )
  }
  return (
    <div className="row wrap">
      {fix !== null && (
        <Button kind="primary" disabled={busy} onClick={() => run(() => applyFix(fix))}>
          {t(fix ? 'review.applyFix' : 'review.cut')}
        </Button>
      )}
      <Button disabled={busy} onClick={() => run(edit)}>
        {t('review.edit')}
      </Button>
      <Button onClick={() => setReason('')}>{t('review.dismiss')}</Button>
    </div>
  )
}

export function FindingCard({ finding }: { finding: Finding }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const [busy, run] = useAction()
  const { id, review, kind, blocking, quote, message, fix, against, state } = finding
  const link = useLinkedCard(id)
  const title = `${t(`review.by.${review}`)} · ${t(`review.kind.${kind}`, kind)}`

  if (state !== 'open') {
    return (
      <Card title={title} status={t(`review.${state}`)} className="ruled">
        <div className="row">
          <p className="quote one-line spacer">{quote}</p>
          {state === 'dismissed' && (
            <Button
              kind="quiet"
              disabled={busy}
              onClick={() => run(() => call('review.rule', { ...ref, findingId: id, state: 'open' }))}
            >
              {t('app.undo')}
            </Button>
          )}
        </div>
      </Card>
    )
  }
  return (
    <Card
      title={title}
      tone={blocking ? 'alert' : 'note'}
      status={t(blocking ? 'review.blocking' : 'review.suggestion')}
      {...link}
    >
      <LinkedQuote id={id} quote={quote} />
      {against && (
        <>
          <p className="muted small">{t('review.against', { source: against.source })}</p>
          <p className="quote">{against.quote}</p>
        </>
      )}
      <p>{review === 'local' ? t('review.leftover') : message}</p>
      {fix && <p className="quote fix">{fix}</p>}
      <Ruling finding={finding} />
    </Card>
  )
}
