import './findings.css'
import i18next from 'i18next'
import { useState, type ReactNode } from 'react'
import type { Input as MethodInput } from '@shared/contract'
import type { Finding, Place } from '@shared/contract/review'
import { leastChanges } from '@shared/prose/changes'
import type { Difference } from '@shared/prose/difference'
import { clip } from '@shared/prose/text'
import { act, useAction } from '../../app/actions'
import { announce } from '../../app/undo'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Marked } from '../../ui/Changes'
import { Input } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { toast } from '../../ui/Toasts'
import { dotted } from '../../ui/words'
import type { useLinkedCard } from '../chapter/linking'
import { QuoteLink } from '../memory/Stamp'
import { isPlaced, openPlaces, titleOf } from './findings'

type Target = Omit<MethodInput<'review.rule'>, 'state'>

/** A row of a finding's actions that ends with "Dismiss…", and the form that this opens in its place. */
function Dismissal({ target, label, children }: { target: Target; label?: string; children?: ReactNode }) {
  const { t } = useTranslation()
  const [reason, setReason] = useState<string>()
  const [asRule, setAsRule] = useState(false)
  if (reason === undefined) {
    return (
      <div className="row wrap">
        {children}
        <Button kind="quiet" onClick={() => setReason('')}>
          {label ?? t('review.dismiss')}
        </Button>
      </div>
    )
  }

  const keepsRule = asRule && reason.trim() !== ''
  async function dismiss(): Promise<void> {
    await call('review.rule', { ...target, state: 'dismissed', reason, asRule: keepsRule })
    setReason(undefined)
    if (keepsRule) announce(t('review.ruleKept'), { tone: 'good' })
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        act(dismiss)
      }}
    >
      <Input
        autoFocus
        aria-label={t('review.reason')}
        placeholder={t('review.reason')}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      {reason.trim() && <Tick label={t('review.asRule')} checked={asRule} onChange={setAsRule} />}
      <div className="row">
        <Button type="submit" kind="primary">
          {t('review.dismissIt')}
        </Button>
        <Button kind="quiet" onClick={() => setReason(undefined)}>
          {t('app.cancel')}
        </Button>
      </div>
    </form>
  )
}

function MendLater({ target: { workId, chapterId, findingId }, position }: { target: Target; position: number }) {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const [busy, run] = useAction()
  async function mendLater(): Promise<void> {
    const noted = await call('scan.mendLater', { workId, chapterId, findingId })
    toast(t('scan.noted', { chapter: nameAt(noted.position) }), { tone: 'good' })
  }
  return (
    <Button kind="primary" disabled={busy} onClick={() => run(mendLater)}>
      {t('scan.mendLater', { chapter: nameAt(position) })}
    </Button>
  )
}

/** The other side of a finding: what it contradicts, repeats or leaves waiting. */
function Against({ kind, against }: Pick<Finding, 'kind' | 'against'>) {
  const { t } = useTranslation()
  const position = useWork().positionOf(against?.chapterId)
  if (!against) return null
  const { source, quote } = against
  const relation =
    kind === 'missed' ? 'plantedIn' : kind !== 'repeat' ? 'against' : source ? 'repeats' : 'repeatsItself'
  return (
    <>
      <p className="muted small">{t(`review.${relation}`, { source })}</p>
      {position > 0 ? <QuoteLink position={position} quote={quote} /> : <p className="quote">{quote}</p>}
    </>
  )
}

/** Why a place that code has found is noted, in the interface's language. */
const explain = ({ kind, message }: Finding, { about, meant, amount, stated }: Place): string => {
  const context = stated !== undefined ? 'stated' : kind === 'level' && meant ? 'fall' : undefined
  return i18next.t(`review.why.${kind}`, message, { about, meant, amount, stated, context })
}

interface Props {
  finding: Finding
  /** The chapter, or the draft, that has it. */
  subject: Omit<Target, 'findingId'>
  /** Names the chapter, in a list of several. */
  where?: string
  link?: ReturnType<typeof useLinkedCard>
  onQuote: (quote: string) => void
  /** The screen's own buttons for a model's finding, or for one place. */
  actions: (place?: Place) => ReactNode
  /** The screen's own button for all the places at once. */
  actionForAll?: ReactNode
}

/** A quote with only its wrong characters struck out, and the right ones beside them. */
function Corrected({ quote, fix }: { quote: string; fix: string }) {
  const changes = leastChanges(quote, fix)
  const difference = changes.flatMap(({ from, to, text }, at): Difference => [
    { change: null, text: quote.slice(changes[at - 1]?.to, from) },
    { change: 'removed', text: quote.slice(from, to) },
    { change: 'added', text },
  ])
  return (
    <Marked
      difference={[...difference, { change: null, text: quote.slice(changes.at(-1)?.to) }].filter(({ text }) => text)}
    />
  )
}

/** One objection: a model's finding, or one place of what code found. */
function Objection({ finding, place, subject, onQuote, actions }: Props & { place?: Place }) {
  const { t } = useTranslation()
  const { id: findingId, kind, message, later } = finding
  const { quote, fix, against } = place ?? finding
  const isCorrection = fix !== null && (kind === 'typo' || kind === 'idiom')
  const target = { ...subject, findingId, place: place && { quote, about: place.about } }
  return (
    <div className="objection stack">
      {isPlaced(finding) && (
        <button className="quote" onClick={() => onQuote(quote)}>
          {isCorrection ? <Corrected quote={quote} fix={fix} /> : clip(quote, 160)}
        </button>
      )}
      {place && <p>{explain(finding, place)}</p>}
      <Against kind={kind} against={against} />
      {!place && message && <p>{message}</p>}
      {fix && !isCorrection && <p className="quote fix">{fix}</p>}
      {later?.remedy && <p className="quote fix">{t('scan.remedy', { remedy: later.remedy })}</p>}
      <Dismissal target={target}>
        {later && quote === finding.quote && <MendLater target={target} position={later.position} />}
        {actions(place)}
      </Dismissal>
    </div>
  )
}

const placesShown = 2

/** Any finding, in the Review tab or in the scan's list. It is dismissed, restored and left for later here. */
export function FindingCard(props: Props) {
  const { t } = useTranslation()
  const [unfolded, setUnfolded] = useState(false)
  const { finding, subject, where, link, actionForAll } = props
  const { blocking, quote, state } = finding
  const target = { ...subject, findingId: finding.id }
  const restore = (label: string) => (
    <Button kind="quiet" onClick={() => act(() => call('review.rule', { ...target, state: 'open' }))}>
      {label}
    </Button>
  )

  if (state !== 'open') {
    return (
      <Card title={titleOf(finding)} status={t(`review.${state}`)} className="ruled">
        <div className="row">
          <p className="quote one-line spacer">{quote}</p>
          {state === 'dismissed' && restore(t('app.undo'))}
        </div>
      </Card>
    )
  }
  const places = openPlaces(finding)
  const shown = unfolded || link?.['data-active'] ? places : places.slice(0, placesShown)
  const dismissed = finding.places.length - places.length
  const status = dotted(
    where ?? t(blocking ? 'review.blocking' : 'review.suggestion'),
    places.length > 1 && t('review.places', { count: places.length }),
  )
  return (
    <Card title={titleOf(finding)} tone={blocking ? 'alert' : 'note'} status={status} {...link}>
      {places.length === 0 && <Objection {...props} />}
      {shown.map((place) => (
        <Objection key={place.about + place.quote} {...props} place={place} />
      ))}
      {(finding.places.length > 1 || actionForAll) && (
        <div className="objection">
          <Dismissal target={target} label={t('review.dismissAll')}>
            {actionForAll}
            {shown.length < places.length && (
              <Button kind="quiet" onClick={() => setUnfolded(true)}>
                {t('bible.more', { count: places.length - shown.length })}
              </Button>
            )}
            {dismissed > 0 && restore(t('review.restore', { count: dismissed }))}
          </Dismissal>
        </div>
      )}
    </Card>
  )
}
