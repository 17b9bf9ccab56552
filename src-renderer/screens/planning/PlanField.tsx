import { History } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { longestPlan, type PlanTarget } from '@shared/contract/plans'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { SavedText } from '../../ui/SavedText'
import { useSuggestions } from '../proposals/Suggestions'
import { AskButton } from './asking'
import { PlanHistory } from './PlanHistory'

/** A model's wordings for one plan, each a click from being confirmed. */
function Offers({ target }: { target: PlanTarget }) {
  const { t } = useTranslation()
  const { workId, part, chapterId = null, volumeId = null } = target
  const offers = useSuggestions(workId, ['planner'])
    .flatMap(({ suggestions }) => suggestions)
    .flatMap(({ item, ...each }) =>
      item.kind === 'plan' && item.part === part && each.chapterId === chapterId && each.volumeId === volumeId
        ? { id: each.id, text: item.text }
        : [],
    )
  if (offers.length === 0) return null
  return (
    <div className="offers stack" role="group" aria-label={t('suggestions.source.planner')}>
      {offers.map(({ id, text }) => (
        <div key={id} className="row">
          <p className="verbatim spacer">{text}</p>
          <Button kind="quiet" onClick={() => act(() => call('suggestions.decline', { workId, ids: [id] }))}>
            {t('planning.pass')}
          </Button>
          <Button onClick={() => act(() => call('suggestions.confirm', { workId, ids: [id] }))}>
            {t('planning.use')}
          </Button>
        </div>
      ))}
    </div>
  )
}

export function PlanText({ target, text, className }: { target: PlanTarget; text: string; className?: string }) {
  const { t } = useTranslation()
  return (
    <SavedText
      className={className}
      stored={text}
      field={target}
      aria-label={t(`planPart.${target.part}`)}
      placeholder={t(`planning.hint.${target.part}`)}
      maxLength={longestPlan(target.part)}
    />
  )
}

/** One part of the plan: typed by hand, or taken from a model, with its versions. */
export function PlanField({ target, text, children }: { target: PlanTarget; text: string; children?: ReactNode }) {
  const { t } = useTranslation()
  const [inHistory, setInHistory] = useState(false)
  const { workId, part, ...place } = target
  return (
    <div
      className={`plan-field stack part-${part}`}
      role="group"
      aria-label={t('planning.about', { part: t(`planPart.${part}`) })}
    >
      <div className="row">
        <h3 className="spacer">{t(`planPart.${part}`)}</h3>
        <IconButton icon={History} label={t('planning.history')} onClick={() => setInHistory(true)} />
        {part !== 'notes' && (
          <AskButton
            kind="quiet"
            agent="planner"
            subject={JSON.stringify(target)}
            label={t('planning.suggest')}
            request={{ kind: 'plans', of: { ...place, parts: [part] } }}
            run={() => call('generate.plans', { workId, ...place, parts: [part] })}
          />
        )}
      </div>
      {children}
      <PlanText target={target} text={text} className="input" />
      <Offers target={target} />
      {inHistory && <PlanHistory target={target} onClose={() => setInHistory(false)} />}
    </div>
  )
}
