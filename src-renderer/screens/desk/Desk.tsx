import '../memory/memory.css'
import './desk.css'
import { PanelLeft, PanelRight, SlidersHorizontal } from 'lucide-react'
import { memo, useEffect, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Catalog } from '@shared/bible/schema'
import type { ListedChapter } from '@shared/contract/chapters'
import { toFailure } from '@shared/errors'
import { showFailure } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo, useNavigation, type Place } from '../../app/navigation'
import { OpenWork, OpenWorkContext } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { TopBar } from '../../app/TopBar'
import { describeFailure } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { Contained } from '../../ui/Contained'
import { Empty } from '../../ui/Empty'
import { ExchangeTools } from '../exchange/ExchangeTools'
import { Binder } from './binder/Binder'
import { BinderDialogs } from './binder/BinderDialogs'
import { ChapterView } from './ChapterView'
import { toggleLayout, useLayout } from './desk-state'
import { DeskCommands } from './DeskCommands'
import { useFind } from './find/find-state'
import { FindPane } from './find/FindPane'
import { StatusBar } from './StatusBar'
import { ViewBar } from './ViewBar'
import { views, type View } from './views'
import { WorkDialog } from './WorkDialog'

/** Where the writing stands: the first chapter after those that are finished. */
function frontier(chapters: readonly ListedChapter[]): ListedChapter | undefined {
  const finished = chapters.findLastIndex(({ status }) => status === 'accepted' || status === 'published')
  return chapters[finished + 1] ?? chapters.at(-1)
}

export const Desk = memo(function Desk({ place: { workId, chapterId } }: { place: Place }) {
  const { t } = useTranslation()
  const { data: work, error } = useRead('works.get', { workId })
  const { data: chapters, isFetching } = useRead('chapters.list', { workId })
  const { binderOpen, panelOpen, focused } = useLayout()
  const finding = useFind((find) => find.scope !== null)
  const [editingWork, setEditingWork] = useState(false)
  const { data: types } = useRead('schemas.list', { workId })
  const open = useMemo(
    () => work && chapters && types && new OpenWork(work, chapters, new Catalog(types)),
    [work, chapters, types],
  )
  const view = useNavigation((navigation) => navigation.view)
  const { Screen }: View = views[view]
  const chapter = chapters && (chapterId ? chapters.find(({ id }) => id === chapterId) : frontier(chapters))
  // The choice is made once: accepting the chapter must not turn the page.
  const chosenId = chapterId ? undefined : chapter?.id
  useEffect(() => {
    if (chosenId) goTo({ workId, chapterId: chosenId })
  }, [workId, chosenId])

  // A chapter that has left the book gives way to where the writing stands. A new one may only be ahead of its event.
  const missing = chapters !== undefined && !chapter && !isFetching
  useEffect(() => {
    let current = missing
    const leaveIfGone = (now: ListedChapter[]) => {
      if (current && !now.some(({ id }) => id === chapterId)) goTo({ workId, chapterId: frontier(now)?.id ?? null })
    }
    if (missing) call('chapters.list', { workId }).then(leaveIfGone, showFailure)
    return () => {
      current = false
    }
  }, [workId, chapterId, missing])

  const tools = (
    <>
      {work && chapters && <ExchangeTools work={work} chapters={chapters} chapter={chapter} />}
      <IconButton
        icon={PanelLeft}
        label={t('desk.binder')}
        aria-pressed={binderOpen}
        disabled={view !== 'write'}
        onClick={() => toggleLayout('binderOpen')}
      />
      <IconButton
        icon={PanelRight}
        label={t('desk.panel')}
        aria-pressed={panelOpen}
        disabled={view !== 'write'}
        onClick={() => toggleLayout('panelOpen')}
      />
    </>
  )
  return (
    <OpenWorkContext value={open ?? null}>
      <TopBar inWork tools={tools} hidden={focused && !Screen}>
        <h1 className="one-line work-title">{work?.title}</h1>
        <IconButton icon={SlidersHorizontal} label={t('work.settings')} onClick={() => setEditingWork(true)} />
        <span className="spacer" />
        {open && <ViewBar />}
      </TopBar>
      <div className={focused && !Screen ? 'desk focused' : 'desk'}>
        {error && <Empty title={t('app.cannotOpen')}>{describeFailure(toFailure(error))}</Empty>}
        {open && (
          <>
            <DeskCommands chapter={chapter} />
            <BinderDialogs />
            {Screen && (
              <Contained key={view}>
                <Screen />
              </Contained>
            )}
            {!Screen && (finding ? <FindPane /> : binderOpen && !focused && <Binder current={chapter} />)}
            {!Screen && chapter && (
              <ChapterView key={chapter.id} work={open.work} chapters={open.chapters} chapter={chapter} />
            )}
          </>
        )}
      </div>
      {open && <StatusBar chapter={chapter} />}
      {work && editingWork && <WorkDialog work={work} onClose={() => setEditingWork(false)} />}
    </OpenWorkContext>
  )
})
