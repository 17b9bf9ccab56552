import { ChevronsDown, ChevronsUp, Plus, Sparkles } from 'lucide-react'
import { Fragment, useState, type CSSProperties } from 'react'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useCommands } from '../../app/commands'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Segments } from '../../ui/Segments'
import { Thinking } from '../../ui/Thinking'
import { ChapterField } from '../memory/ChapterField'
import { Suggestions } from '../proposals/Suggestions'
import { useAsking } from './asking'
import { ChapterPlan } from './ChapterPlan'
import { OutlinerDialog, type Outlining } from './OutlinerDialog'
import { usePlanning } from './planning-state'
import { SortableChapters } from './SortableChapters'
import { NewVolumeDialog, VolumePlan } from './VolumePlan'
import { laneCount, useWindows, WindowChips } from './windows'

/** A long book is shown a stretch at a time, from a little before where the writing stands. */
const stretch = 50
const lookBack = 3

export function Chapters() {
  const { t } = useTranslation()
  const { workId, chapters, writtenTo } = useWork()
  const layout = usePlanning((planning) => planning.layout)
  const next = writtenTo + 1
  const [wanted, setFrom] = useState(chapters.length > stretch ? next - lookBack : 1)
  const from = Math.max(1, Math.min(wanted, chapters.length))
  const shown = chapters.slice(from - 1, from - 1 + stretch)
  const plans = useRead('plans.stretch', { workId, from, count: stretch }).data
  const windows = useWindows(from)
  const [outlining, setOutlining] = useState<Outlining>()
  const [addingVolume, setAddingVolume] = useState(false)
  const outliner = useAsking('outliner')

  const unplanned = shown.find(({ id, status }) => status === 'planned' && !plans?.beats[id])
  const fill = () => setOutlining({ from: unplanned?.position ?? from + shown.length })
  const replan = () => setOutlining({ from: next, replan: true })
  const later = chapters.length - (from - 1 + shown.length)
  const beyond = windows.filter(({ to }) => to > chapters.length)
  async function addChapter(): Promise<void> {
    await call('chapters.create', { workId })
    if (shown.length === stretch) setFrom(chapters.length + 1 - lookBack)
  }
  useCommands([
    { label: t('planning.fill'), run: fill },
    { label: t('planning.replan'), run: replan },
  ])

  return (
    <div className={`view-column wide chapter-plans ${layout}`}>
      <div className="row wrap">
        <Segments
          label={t('planning.layout')}
          value={layout}
          onChange={(chosen) => usePlanning.setState({ layout: chosen })}
          options={(['list', 'cards'] as const).map((each) => [each, t(`planning.${each}`)])}
        />
        {chapters.length > stretch && (
          <ChapterField label={t('planning.showFrom')} position={from} onChange={setFrom} />
        )}
        <span className="spacer" />
        {outliner.subject === undefined ? (
          <>
            {next > 1 && next <= chapters.length && <Button onClick={replan}>{t('planning.replan')}</Button>}
            <Button icon={Sparkles} onClick={fill}>
              {t('planning.fill')}
            </Button>
          </>
        ) : (
          <Thinking onStop={outliner.stop} />
        )}
      </div>
      <Suggestions sources={['outliner', 'plan']} />
      {from > 1 && (
        <Button kind="quiet" icon={ChevronsUp} repeats onClick={() => setFrom(from - stretch / 2)}>
          {t('planning.earlier', { count: from - 1 })}
        </Button>
      )}
      {plans && (
        <SortableChapters shown={shown}>
          <ul
            style={
              { '--lanes': laneCount(windows.filter((window) => window.from < from + shown.length)) } as CSSProperties
            }
          >
            {shown.map((chapter, at) => {
              const { id, volumeId, position } = chapter
              return (
                <Fragment key={id}>
                  {volumeId && volumeId !== shown[at - 1]?.volumeId && (
                    <VolumePlan
                      key={volumeId}
                      volumeId={volumeId}
                      text={plans.volumes[volumeId] ?? ''}
                      onOutline={setOutlining}
                    />
                  )}
                  <ChapterPlan
                    chapter={chapter}
                    beats={plans.beats[id] ?? ''}
                    detail={plans.details[id] ?? ''}
                    windows={windows.filter((window) => window.from <= position && position <= window.to)}
                  />
                </Fragment>
              )
            })}
          </ul>
        </SortableChapters>
      )}
      {later > 0 && (
        <Button kind="quiet" icon={ChevronsDown} repeats onClick={() => setFrom(from + stretch / 2)}>
          {t('planning.later', { count: later })}
        </Button>
      )}
      {later === 0 && beyond.length > 0 && (
        <div className="row wrap">
          <span className="muted">{t('planning.beyond')}</span>
          <WindowChips windows={beyond} />
        </div>
      )}
      <div className="row">
        <Button icon={Plus} onClick={() => act(addChapter)}>
          {t('planning.addChapter')}
        </Button>
        <Button icon={Plus} onClick={() => setAddingVolume(true)}>
          {t('planning.addVolume')}
        </Button>
      </div>
      {outlining && <OutlinerDialog {...outlining} onClose={() => setOutlining(undefined)} />}
      {addingVolume && <NewVolumeDialog onClose={() => setAddingVolume(false)} />}
    </div>
  )
}
