import './planning.css'
import { useTranslation } from 'react-i18next'
import { act } from '../../app/actions'
import { useCommands } from '../../app/commands'
import { useWork } from '../../app/open-work'
import { Button } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { View } from '../../ui/View'
import { Suggestions } from '../proposals/Suggestions'
import { Chapters } from './Chapters'
import { Generators } from './Generators'
import { Guide } from './Guide'
import { planningParts, usePlanning } from './planning-state'
import { References } from './shelf/References'
import { Skills } from './skills/Skills'
import { Story } from './Story'
import { useWaitingCount } from './WaitingCount'

function Waiting() {
  const { t } = useTranslation()
  return (
    <div className="view-column">
      {useWaitingCount() === 0 && <Empty title={t('planning.noneWaiting')}>{t('planning.waitingHint')}</Empty>}
      <Suggestions />
    </div>
  )
}

const screens = {
  chapters: Chapters,
  story: Story,
  generators: Generators,
  skills: Skills,
  shelf: References,
  waiting: Waiting,
}

/** The planning desk. */
export function Planning() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { part, guide } = usePlanning()
  const waiting = useWaitingCount()
  const show = (chosen: typeof part) => act(() => usePlanning.setState({ part: chosen, guide: null }))
  const labelOf = (each: typeof part) =>
    t(`planning.part.${each}`) + (each === 'waiting' && waiting ? ` ${waiting}` : '')
  useCommands(
    planningParts.map((each) => ({ label: `${t('planning.title')} · ${labelOf(each)}`, run: () => show(each) })),
  )
  if (guide?.workId === workId) return <Guide step={guide.step} />

  const Screen = screens[part]
  return (
    <View
      label={t('planning.title')}
      value={part}
      onChange={show}
      options={planningParts.map((each) => [each, labelOf(each)])}
      tools={
        <>
          <span className="spacer" />
          <Button kind="quiet" onClick={() => act(() => usePlanning.setState({ guide: { workId, step: 0 } }))}>
            {t('guide.title')}
          </Button>
        </>
      }
    >
      <div key={part} className="view-body">
        <Screen />
      </div>
    </View>
  )
}
