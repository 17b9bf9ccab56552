import { nanoid } from 'nanoid'
import { needsDecision } from '@shared/contract/proposals'
import { isBlocker } from '@shared/health'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { toast } from '../../ui/Toasts'
import { showPanel, useChapter } from '../chapter/open-chapter'
import { showTrail } from '../links/to-reports'
import { useFindings } from './findings'

const useBlockers = () => useFindings().filter(isBlocker)

/** How much stands in the way of an accept. */
export function Verdict() {
  const { t } = useTranslation()
  const count = useBlockers().length

  return count > 0 ? <span className="alert">{t('review.blockers', { count })}</span> : null
}

/** Shows that a model is at work on the chapter, and offers to stop it. */
export function UnderWay({ label }: { label: string }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  return (
    <>
      <Button onClick={() => act(() => call('drafts.stop', ref))}>{t('app.stop')}</Button>
      <Button kind="quiet" busy>
        {label}
      </Button>
    </>
  )
}

export function CheckAndAccept({ canAccept }: { canAccept: boolean }) {
  const { t } = useTranslation()
  const { ref, draft, subject, report, show, hasModel } = useChapter()
  const [busy, run] = useAction()
  const seen = useBlockers().map(({ quote }) => quote)
  const blocked = seen.length > 0

  async function check(): Promise<void> {
    showPanel('review')
    await call('review.check', subject)
  }
  async function accept(offline: boolean): Promise<void> {
    showPanel('review')
    if (draft && report?.outdated) await call('drafts.rebind', { ...ref, candidateId: draft.id })
    const accepted = await call('review.accept', { ...subject, commandId: nanoid(), anyway: blocked, seen, offline })
    show(null)
    const { proposals = [] } = (await call('review.get', { ...ref, candidateId: accepted.candidateId })) ?? {}
    const count = proposals.filter((each) => each.state === 'pending' && needsDecision(each)).length
    const gaps = [
      count > 0 && t('review.undecided', { count }),
      accepted.unchecked && t('review.leftUnchecked'),
      hasModel && !accepted.readForMemory && t('review.leftUnread'),
      accepted.failure && describeFailure(accepted.failure),
    ].filter(Boolean)
    const action = {
      label: t('reports.giveReason'),
      run: () => showTrail(ref.workId, { decisionId: accepted.decisionId }),
    }
    toast([t('review.accepted'), ...gaps].join(' '), { tone: gaps.length > 0 ? 'alert' : 'good', action })
  }

  // The draft and its report arrive apart, and either may be first.
  if (draft?.state === 'checking' || report?.state === 'checking') {
    return (
      <>
        <Button onClick={() => run(() => accept(true))}>{t('review.acceptNow')}</Button>
        <UnderWay label={t('review.checking')} />
      </>
    )
  }
  return (
    <>
      <Button disabled={busy} onClick={() => run(check)}>
        {t('review.check')}
      </Button>
      {canAccept && (
        <Button kind="primary" title={t('review.acceptHint')} disabled={busy} onClick={() => run(() => accept(false))}>
          {t(blocked ? 'review.acceptAnyway' : 'review.accept')}
        </Button>
      )}
    </>
  )
}
