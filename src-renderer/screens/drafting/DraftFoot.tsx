import type { Candidate } from '@shared/contract/drafts'
import type { ErrorCode, Failure } from '@shared/errors'
import { beatsIn } from '@shared/prose/beats'
import { countLength } from '@shared/prose/text'
import { showSettings } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { describeFailure, formatLength, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { useChapter } from '../chapter/open-chapter'
import { OtherModel } from '../models/OtherModel'
import { useDrafting } from './drafting-state'

/** Under this share of the chapter's length, a draft is offered an expansion. */
const shortShare = 0.9

const fixedInSettings: ErrorCode[] = [
  'no_provider',
  'key_missing',
  'bad_key',
  'region_blocked',
  'needs_workspace',
  'no_quota',
  'bad_request',
  'not_an_api',
  'provider_down',
]
const fixedInCosts: ErrorCode[] = ['over_window', 'over_cap', 'price_unknown']
/** Thinking is turned down there, and a local server tested after its window has been raised. */
const inModelSettings = ({ code, details }: Failure) =>
  Boolean(details?.context) && (code === 'length' || code === 'over_window')

/** Under a draft: offers to continue one that broke off, to write the next beat, or to expand a short one. */
export function DraftFoot({ draft }: { draft: Candidate }) {
  const { id, state, text, failure, beat } = draft
  const { t } = useTranslation()
  const { ref, work } = useChapter()
  const { expand, goOn } = useDrafting()
  const { data: briefs } = useRead('briefs.get', ref)
  const { data: plan } = useRead('plans.get', ref)

  if (state === 'incomplete' && failure) {
    return (
      <p role="alert" className="broke-off row">
        <span className="spacer">
          <strong>{t(text ? 'draft.brokeOff' : 'draft.neverBegan')}</strong> {describeFailure(failure)}
        </span>
        {(fixedInSettings.includes(failure.code) || inModelSettings(failure)) && (
          <Button onClick={() => showSettings(true)}>{t('app.toModels')}</Button>
        )}
        {fixedInCosts.includes(failure.code) && !inModelSettings(failure) && (
          <Button onClick={() => showSettings(true, 'costs')}>{t('settings.costs')}</Button>
        )}
        <OtherModel onChoose={(route) => goOn(draft, route)} />
      </p>
    )
  }
  if (state === 'streaming' || state === 'checking') return null
  const next = beat && beat.done < beat.of && beatsIn(plan?.beats ?? '')[beat.done]
  if (next) return <p className="draft-foot muted">{t('drafting.nextBeatIs', { beat: next })}</p>

  const target = briefs?.own.length ?? briefs?.defaults.length ?? 0
  const length = countLength(text, work.language)
  return (
    length < target * shortShare && (
      <p className="draft-foot row">
        <span className="muted">{t('drafting.short', { length: formatLength(target - length, work.language) })}</span>
        <Button onClick={() => expand(id)}>{t('drafting.expand')}</Button>
      </p>
    )
  )
}
