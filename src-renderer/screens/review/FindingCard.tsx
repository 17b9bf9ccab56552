import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Finding, Place } from '@shared/contract/review'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { saveAll } from '../../app/saving'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { dotted } from '../../ui/words'
import { LinkedQuote, useLinkedCard } from '../chapter/linking'
import { useChapter } from '../chapter/open-chapter'
import { Dismissal } from './Dismissal'
import { Against, explain, titleOf } from './finding-words'
import { isPlaced, openPlaces } from './review-findings'

const placesShown = 2

/** One objection: a model's finding, or one place of a note. */
function Objection({ finding, place }: { finding: Finding; place?: Place }) {
  const { t } = useTranslation()
  const { ref, subject, chapter, manuscript, take } = useChapter()
  const [busy, run] = useAction()
  const { quote, fix, against } = place ?? finding
  const editable = isPlaced(finding) && chapter.status !== 'published'

  // A draft cannot be edited, so working on one takes it into the chapter first.
  async function applyFix(text: string): Promise<void> {
    await take('replace')
    const taken = !place && text ? await call('review.takeFix', { ...ref, findingId: finding.id }) : null
    manuscript.replace(quote, text, taken && { kind: 'generated', ...taken })
    await saveAll()
  }
  const edit = () => take('replace').then(() => requestAnimationFrame(() => manuscript.select(quote)))
  const target = { ...subject, findingId: finding.id, place: place && { quote, about: place.about } }

  return (
    <div className="objection stack">
      {isPlaced(finding) && <LinkedQuote quote={quote} />}
      {!place && <Against kind={finding.kind} against={against} />}
      <p>{place ? explain(finding, place) : finding.message}</p>
      {place && <Against kind={finding.kind} against={against} />}
      {editable && fix && <p className="quote fix">{fix}</p>}
      <Dismissal target={target}>
        {editable && fix !== null && (
          <Button kind="primary" disabled={busy} onClick={() => run(() => applyFix(fix))}>
            {t(fix ? 'review.applyFix' : 'review.cut')}
          </Button>
        )}
        {editable && (
          <Button disabled={busy} onClick={() => run(edit)}>
            {t('review.edit')}
          </Button>
        )}
      </Dismissal>
    </div>
  )
}

function Rework() {
  const { t } = useTranslation()
  const { ref, chapter, hasModel, take } = useChapter()
  const [busy, run] = useAction()
  return (
    hasModel &&
    chapter.status !== 'published' && (
      <Button
        kind="primary"
        disabled={busy}
        onClick={() => run(() => take('replace').then(() => call('style.rework', ref)))}
      >
        {t('review.rework')}
      </Button>
    )
  )
}

export function FindingCard({ finding }: { finding: Finding }) {
  const { t } = useTranslation()
  const { subject } = useChapter()
  const [unfolded, setUnfolded] = useState(false)
  const { id, kind, blocking, quote, state } = finding
  const link = useLinkedCard(id)
  const target = { ...subject, findingId: id }
  const undo = (label: string) => (
    <Button kind="quiet" onClick={() => act(() => call('review.rule', { ...target, state: 'open' }))}>
      {label}
    </Button>
  )

  if (state !== 'open') {
    return (
      <Card title={titleOf(finding)} status={t(`review.${state}`)} className="ruled">
        <div className="row">
          <p className="quote one-line spacer">{quote}</p>
          {state === 'dismissed' && undo(t('app.undo'))}
        </div>
      </Card>
    )
  }
  const places = openPlaces(finding)
  const shown = unfolded || link['data-active'] ? places : places.slice(0, placesShown)
  const dismissed = finding.places.length - places.length
  const status = dotted(
    t(blocking ? 'review.blocking' : 'review.suggestion'),
    places.length > 1 && t('review.places', { count: places.length }),
  )
  return (
    <Card title={titleOf(finding)} tone={blocking ? 'alert' : 'note'} status={status} {...link}>
      {places.length === 0 && <Objection finding={finding} />}
      {shown.map((place) => (
        <Objection key={place.about + place.quote} finding={finding} place={place} />
      ))}
      {(finding.places.length > 1 || kind === 'drift') && (
        <div className="objection">
          <Dismissal target={target} label={t('review.dismissAll')}>
            {kind === 'drift' && <Rework />}
            {shown.length < places.length && (
              <Button kind="quiet" onClick={() => setUnfolded(true)}>
                {t('bible.more', { count: places.length - shown.length })}
              </Button>
            )}
            {dismissed > 0 && undo(t('review.restore', { count: dismissed }))}
          </Dismissal>
        </div>
      )}
    </Card>
  )
}
