import './threads.css'
import { useState, type ComponentProps } from 'react'
import type { Thread } from '@shared/contract/threads'
import { showView } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { View } from '../../ui/View'
import { ChapterSlider, keepingPrevious, useAsOf } from '../memory/as-of'
import { ThreadCard } from './ThreadCard'
import { ThreadChart } from './ThreadChart'
import { PlantButton } from './ThreadDialogs'
import { isAbandoned } from './due'
import { clearThreadFilter, useThreadFilter } from './filter'

const views = ['lanes', 'chart'] as const

const lanes = ['open', 'partial', 'overdue', 'closed'] as const
const dueFirst = (a: Thread, b: Thread) => (a.due?.to.position ?? 1e9) - (b.due?.to.position ?? 1e9)

function Lanes({ shown, board, now }: ComponentProps<typeof ThreadChart>) {
  const { t } = useTranslation()
  return (
    <div className="lanes">
      {lanes.map((lane) => {
        const threads = shown.filter(({ status }) => status === lane)
        const abandoned = threads.filter(isAbandoned).length
        return (
          <section key={lane} className="lane stack" aria-label={t(`threads.lane.${lane}`)}>
            <h2>
              {t(`threads.lane.${lane}`)}{' '}
              <span className="muted">
                {threads.length - abandoned}
                {abandoned > 0 && ` · ${t('threads.section.abandoned')} ${abandoned}`}
              </span>
            </h2>
            <Paged items={lane === 'closed' ? threads.reverse() : threads.sort(dueFirst)} size={15}>
              {(thread) => <ThreadCard key={thread.id} thread={thread} board={board} now={now} detailed />}
            </Paged>
          </section>
        )
      })}
    </div>
  )
}

export function Board() {
  const { t } = useTranslation()
  const { position: now, input } = useAsOf()
  const { data: board } = useRead('threads.board', input, keepingPrevious)
  const [view, setView] = useState<(typeof views)[number]>('lanes')
  const { shown, controls } = useThreadFilter('view', board ?? [], now + 1)
  const plantsAt = Math.max(1, now)
  function showPlanted(): void {
    clearThreadFilter('view', input.workId)
    showView('threads', { asOf: plantsAt })
  }
  const Shown = view === 'lanes' ? Lanes : ThreadChart
  return (
    <View
      label={t('views.threads')}
      value={view}
      onChange={setView}
      options={views.map((each) => [each, t(`threads.${each}`)])}
      tools={
        <>
          {controls}
          {board && <PlantButton board={board} now={plantsAt} onSaved={showPlanted} />}
          <ChapterSlider />
        </>
      }
    >
      {board?.length === 0 && <Empty title={t('threads.empty')}>{t('threads.emptyHint')}</Empty>}
      {Boolean(board?.length) && shown.length === 0 && (
        <Empty title={t('bible.noMatch')}>{t('bible.noMatchHint')}</Empty>
      )}
      {board && shown.length > 0 && <Shown shown={shown} board={board} now={now} />}
    </View>
  )
}
