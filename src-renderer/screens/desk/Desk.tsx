import '../memory/memory.css'
import './desk.css'
import { PanelLeft, PanelRight, SlidersHorizontal } from 'lucide-react'
import { memo, useMemo, useState } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { Catalog } from '@shared/bible/schema'
import { toFailure } from '@shared/errors'
import { useNavigation, type Place } from '../../app/navigation'
import { OpenWork, OpenWorkContext } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { describeFailure, useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { Empty } from '../../ui/Empty'
import { FailureBoundary } from '../../ui/FailureBoundary'
import { toggleLayout, useLayout } from '../chapter/open-chapter'
import { Binder } from '../editing/binder/Binder'
import { BinderDialogs } from '../editing/binder/BinderDialogs'
import { EditsDialog } from '../editing/EditsDialog'
import { useFind } from '../editing/find/find-state'
import { FindPane } from '../editing/find/FindPane'
import { FileTools } from '../files/FileTools'
import { TopBar } from '../shell/TopBar'
import { ChapterView } from './ChapterView'
import { useCurrentChapter } from './current-chapter'
import { DeskCommands } from './DeskCommands'
import { StatusBar } from './StatusBar'
import { ViewBar, views, type View } from './ViewBar'
import { WorkDialog } from './WorkDialog'

/** An open work: the top bar over either the chapter list, page and side panel, or another view. */
export const Desk = memo(function Desk({ place }: { place: Place }) {
  const { workId } = place
  const { t } = useTranslation()
  const { data: work, error } = useRead('works.get', { workId })
  const { data: chapters } = useRead('chapters.list', { workId })
  const [binderOpen, panelOpen, focused] = useLayout(
    useShallow((layout) => [layout.binderOpen, layout.panelOpen, layout.focused] as const),
  )
  const finding = useFind((find) => find.scope !== null)
  const [editingWork, setEditingWork] = useState(false)
  const { data: types } = useRead('schemas.list', { workId })
  const open = useMemo(
    () => work && chapters && types && new OpenWork(work, chapters, new Catalog(types)),
    [work, chapters, types],
  )
  const view = useNavigation((navigation) => navigation.view)
  const { Screen }: View = views[view]
  const chapter = useCurrentChapter(place)
  // The text is asked for along with the list of chapters.
  const shownId = chapters ? chapter?.id : place.chapterId

  const tools = (
    <>
      {work && chapters && <FileTools work={work} chapters={chapters} chapter={chapter} />}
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
            <EditsDialog />
            {Screen && (
              <FailureBoundary key={view}>
                <Screen />
              </FailureBoundary>
            )}
            {!Screen && finding && <FindPane />}
            {!Screen && !finding && binderOpen && !focused && <Binder current={chapter} />}
          </>
        )}
        {!Screen && shownId && <ChapterView key={shownId} workId={workId} chapterId={shownId} chapter={chapter} />}
      </div>
      {open && <StatusBar chapter={chapter} />}
      {work && editingWork && <WorkDialog work={work} onClose={() => setEditingWork(false)} />}
    </OpenWorkContext>
  )
})
