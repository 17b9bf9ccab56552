import './desk.css'
import { PanelLeft, PanelRight, SlidersHorizontal } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import { toFailure } from '@shared/errors'
import { goTo, type Place } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { TopBar } from '../../app/TopBar'
import { describeFailure } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { ExchangeTools } from '../exchange/ExchangeTools'
import { Binder } from './Binder'
import { ChapterView } from './ChapterView'
import { useLayout } from './desk-state'
import { StatusBar } from './StatusBar'
import { WorkDialog } from './WorkDialog'

/** Where the writing stands: the first chapter after those that are finished. */
function frontier(chapters: readonly ListedChapter[]): ListedChapter | undefined {
  const finished = chapters.findLastIndex(({ status }) => status === 'accepted' || status === 'published')
  return chapters[finished + 1] ?? chapters.at(-1)
}

export function Desk({ place: { workId, chapterId } }: { place: Place }) {
  const { t } = useTranslation()
  const { data: work, error } = useRead('works.get', { workId })
  const { data: chapters } = useRead('chapters.list', { workId })
  const { binderOpen, panelOpen } = useLayout()
  const [editingWork, setEditingWork] = useState(false)
  const chapter = chapters && (chapterId ? chapters.find(({ id }) => id === chapterId) : frontier(chapters))

  // The choice is made once: accepting the chapter must not turn the page.
  const chosenId = chapterId ? undefined : chapter?.id
  useEffect(() => {
    if (chosenId) goTo({ workId, chapterId: chosenId })
  }, [workId, chosenId])

  const tools = (
    <>
      {work && chapters && <ExchangeTools work={work} chapters={chapters} chapter={chapter} />}
      <IconButton
        icon={PanelLeft}
        label={t('desk.binder')}
        aria-pressed={binderOpen}
        onClick={() => useLayout.setState({ binderOpen: !binderOpen })}
      />
      <IconButton
        icon={PanelRight}
        label={t('desk.panel')}
        aria-pressed={panelOpen}
        onClick={() => useLayout.setState({ panelOpen: !panelOpen })}
      />
    </>
  )
  return (
    <>
      <TopBar tools={tools}>
        <Button kind="quiet" onClick={() => goTo(null)}>
          {t('library.title')}
        </Button>
        <span className="muted">/</span>
        <h1 className="one-line work-title">{work?.title}</h1>
        <IconButton icon={SlidersHorizontal} label={t('work.settings')} onClick={() => setEditingWork(true)} />
      </TopBar>
      <div className="desk">
        {error && <Empty title={t('app.cannotOpen')}>{describeFailure(toFailure(error))}</Empty>}
        {work && chapters && binderOpen && <Binder work={work} chapters={chapters} currentId={chapter?.id} />}
        {work && chapter && <ChapterView key={chapter.id} work={work} chapters={chapters} chapter={chapter} />}
      </div>
      {work && chapters && <StatusBar work={work} chapters={chapters} chapter={chapter} />}
      {work && editingWork && <WorkDialog work={work} onClose={() => setEditingWork(false)} />}
    </>
  )
}
