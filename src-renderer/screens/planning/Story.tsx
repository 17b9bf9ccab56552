import { useState } from 'react'
import { workParts, type WorkPart } from '@shared/contract/plans'
import { structureNamed, structuresIn } from '@shared/structures'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { toast } from '../../ui/Toasts'
import { SortNotes } from '../bible/SortNotes'
import { AskButton } from './asking'
import { PlanField } from './PlanField'

type Plans = Record<WorkPart, string>

function Structures({ chosen }: { chosen: string }) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  return (
    <div className="structures">
      {structuresIn(work.language).map(({ key, name }) => (
        <button
          key={key}
          className="card"
          aria-pressed={structureNamed(chosen, work.language)?.key === key}
          onClick={() => act(() => call('plans.set', { workId, part: 'structure', text: name }))}
        >
          <strong>{name}</strong>
          <span className="muted">{t(`planning.structure.${key}`)}</span>
        </button>
      ))}
    </div>
  )
}

/** Starts an empty outline with the stages of the chosen structure. */
function Stages({ plans }: { plans: Plans }) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const structure = structureNamed(plans.structure, work.language)
  if (plans.story || !structure) return null
  const text = structure.stages.map((stage) => stage + (work.language === 'zh' ? '：' : ': ')).join('\n')
  return (
    <div>
      <Button onClick={() => act(() => call('plans.set', { workId, part: 'story', text }))}>
        {t('planning.useStages', { name: structure.name })}
      </Button>
    </div>
  )
}

function FromNotes({ plans }: { plans: Plans }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [sorting, setSorting] = useState(false)
  const parts = workParts.filter((part) => part !== 'notes').filter((part) => !plans[part])
  async function suggestAll() {
    const outcome = await call('generate.plans', { workId, parts })
    if (outcome.suggested > 0) toast(t('planning.suggestedAll'), { tone: 'good' })
    return outcome
  }
  return (
    <div className="row wrap">
      {parts.length > 0 && (
        <AskButton
          agent="planner"
          label={t('planning.suggestAll')}
          request={{ kind: 'plans', of: { parts } }}
          priced
          run={suggestAll}
        />
      )}
      {plans.notes && <Button onClick={() => setSorting(true)}>{t('planning.sortNotes')}</Button>}
      {sorting && <SortNotes label={t('planPart.notes')} text={plans.notes} onClose={() => setSorting(false)} />}
    </div>
  )
}

export function WorkPlans({ parts }: { parts: readonly WorkPart[] }) {
  const { workId } = useWork()
  const plans = useRead('plans.ofWork', { workId }).data
  return (
    plans &&
    parts.map((part) => (
      <section key={part} className="stack">
        <PlanField target={{ workId, part }} text={plans[part]}>
          {part === 'structure' && <Structures chosen={plans.structure} />}
          {part === 'story' && <Stages plans={plans} />}
        </PlanField>
        {part === 'notes' && <FromNotes plans={plans} />}
      </section>
    ))
  )
}

export function Story() {
  const { t } = useTranslation()
  return (
    <div className="view-column">
      <p className="muted">{t('planning.storyHint')}</p>
      <WorkPlans parts={[...workParts.slice(1), 'notes']} />
    </div>
  )
}
