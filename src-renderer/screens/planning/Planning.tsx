import './planning.css'
import { act } from '../../app/actions'
import { useCommands } from '../../app/commands'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { View } from '../../ui/View'
import { Chapters } from './Chapters'
import { Generators } from './Generators'
import { Guide } from './Guide'
import { planningParts, usePlanning } from './planning-state'
import { References } from './shelf/References'
import { Skills } from './skills/Skills'
import { Story } from './Story'

const screens = {
  chapters: Chapters,
  story: Story,
  generators: Generators,
  skills: Skills,
  shelf: References,
}

/** The planning desk. */
export function Planning() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { part, guide } = usePlanning()
  const show = (chosen: typeof part) => act(() => usePlanning.setState({ part: chosen, guide: null }))
  const labelOf = (each: typeof part) => t(`planning.part.${each}`)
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
