import '../memory/memory.css'
import './desk.css'
import { PanelLeft, PanelRight, SlidersHorizontal } from 'lucide-react'
import { useEffect, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Catalog } from '@shared/bible/schema'
import type { ListedChapter } from '@shared/contract/chapters'
import { toFailure } from '@shared/errors'
import { goTo, showView, useNavigation, workViews, type Place } from '../../app/navigation'
import { OpenWork, OpenWorkContext } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { TopBar } from '../../app/TopBar'
import { describeFailure } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { Bible } from '../bible/Bible'
import { ExchangeTools } from '../exchange/ExchangeTools'
import { Inbox, useAwaiting } from '../inbox/Inbox'
import { Board } from '../threads/Board'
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

function Views({ workId }: { workId: string }) {
  const { t } = useTranslation()
  const view = useNavigation((navigation) => navigation.view)
  const { count } = useAwaiting(workId)
  return (
    <nav className="views" aria-label={t('views.label')}>
      {workViews.map((each) => (
        <button key={each} aria-current={each === view} onClick={() => showView(each)}>
          {t(`views.${each}`)}
          {each === 'inbox' && count > 0 && <span className="alert"> {count}</span>}
        </button>
      ))}
    </nav>
  )
}

const screens = { bible: Bible, threads: Board, inbox: Inbox }

export function Desk({ place: { workId, chapterId } }: { place: Place }) {
  const { t } = useTranslation()
  const { data: work, error } = useRead('works.get', { workId })
  const { data: chapters, isFetching } = useRead('chapters.list', { workId })
  const { binderOpen, panelOpen } = useLayout()
  const [editingWork, setEditingWork] = useState(false)
  const { data: types } = useRead('schemas.list', { workId })
  const open = useMemo(
    () => work && chapters && types && new OpenWork(work, chapters, new Catalog(types)),
    [work, chapters, types],
  )
  const view = useNavigation((navigation) => navigation.view)
  const Screen = view === 'write' ? undefined : screens[view]
  const chapter = chapters && (chapterId ? chapters.find(({ id }) => id === chapterId) : frontier(chapters))
  // A chapter that has left the book, as one that was never chosen, gives way to where the writing stands.
  const gone = chapters !== undefined && !chapter && !isFetching

  // The choice is made once: accepting the chapter must not turn the page.
  const chosenId = chapters && (gone || !chapterId) ? frontier(chapters)?.id : undefined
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
        <Views workId={workId} />
      </TopBar>
      <div className="desk">
        {error && <Empty title={t('app.cannotOpen')}>{describeFailure(toFailure(error))}</Empty>}
        {open && (
          <OpenWorkContext value={open}>
            {Screen && <Screen />}
            {!Screen && binderOpen && <Binder currentId={chapter?.id} />}
            {!Screen && chapter && (
              <ChapterView key={chapter.id} work={open.work} chapters={open.chapters} chapter={chapter} />
            )}
          </OpenWorkContext>
        )}
      </div>
      {work && chapters && <StatusBar work={work} chapters={chapters} chapter={chapter} />}
      {work && editingWork && <WorkDialog work={work} onClose={() => setEditingWork(false)} />}
    </>
  )
}
