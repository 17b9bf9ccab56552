import { act } from '../../app/actions'
import { showView } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Suggestions } from '../proposals/Suggestions'
import { Chapters } from './Chapters'
import { Generator } from './Generators'
import { usePlanning } from './planning-state'
import { WorkPlans } from './Story'

const steps = ['notes', 'idea', 'appeal', 'structure', 'world', 'cast', 'chapters'] as const

const partsOf = {
  notes: ['notes'],
  idea: ['genre', 'logline', 'premise'],
  appeal: ['theme', 'points'],
  structure: ['structure', 'story'],
} as const

function Step({ name }: { name: (typeof steps)[number] }) {
  if (name === 'chapters') return <Chapters />
  return (
    <div className="view-column">
      {name === 'world' || name === 'cast' ? <Generator key={name} kind={name} /> : <WorkPlans parts={partsOf[name]} />}
      {name === 'notes' && <Suggestions sources={['planner', 'notes']} />}
    </div>
  )
}

/** The parts of the planning desk, one after another. All of it is saved as it is typed, so any step can be left. */
export function Guide({ step }: { step: number }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const name = steps[step] ?? 'notes'
  const isLast = step === steps.length - 1
  const go = (to: number) => act(() => usePlanning.setState({ guide: { workId, step: to } }))
  function finish(): void {
    showView('write')
    act(() => usePlanning.setState({ guide: null }))
  }
  return (
    <main className="work-view guide">
      <nav className="view-bar" aria-label={t('guide.title')}>
        {steps.map((each, at) => (
          <button key={each} aria-current={at === step && 'step'} onClick={() => go(at)}>
            <span>{at + 1}</span>
            {t(`guide.step.${each}`)}
          </button>
        ))}
      </nav>
      <div key={name} className="view-body">
        <header className="view-column">
          <h2>{t(`guide.hint.${name}`)}</h2>
          {step === 0 && <p className="muted">{t('guide.anyWay')}</p>}
        </header>
        <Step name={name} />
      </div>
      <footer className="view-bar">
        {!isLast && (
          <Button kind="quiet" onClick={finish}>
            {t('guide.leave')}
          </Button>
        )}
        <span className="spacer" />
        {step > 0 && (
          <Button repeats onClick={() => go(step - 1)}>
            {t('guide.back')}
          </Button>
        )}
        <Button kind="primary" repeats={!isLast} onClick={isLast ? finish : () => go(step + 1)}>
          {t(isLast ? 'library.begin' : 'guide.next')}
        </Button>
      </footer>
    </main>
  )
}
