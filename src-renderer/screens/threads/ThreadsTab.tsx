import { useTranslation } from 'react-i18next'
import { threadStatuses, type Thread } from '@shared/contract/threads'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { useLinkedCard } from '../chapter/linking'
import { showPanel, useChapter } from '../chapter/open-chapter'
import { ThreadCard } from './ThreadCard'
import { PlantButton } from './ThreadDialogs'

/** A thread's card as of the open chapter, linked to its passage in the text. */
export function LinkedThread({ thread, detailed }: { thread: Thread; detailed?: boolean }) {
  const { threads, chapter } = useChapter()
  return (
    <ThreadCard
      thread={thread}
      board={threads}
      now={chapter.position}
      detailed={detailed}
      {...useLinkedCard(thread.id)}
    />
  )
}

/** The foreshadow board as of the open chapter. */
export function ThreadsTab() {
  const { t } = useTranslation()
  const { threads, chapter } = useChapter()
  const plant = <PlantButton board={threads} now={chapter.position} onSaved={(id) => showPanel('threads', id)} />
  return (
    <>
      {threads.length === 0 ? (
        <Empty title={t('threads.empty')} action={plant}>
          {t('threads.emptyHint')}
        </Empty>
      ) : (
        <div className="row">
          <span className="muted spacer">{t('threads.asOf')}</span>
          {plant}
        </div>
      )}
      {threadStatuses.map((status) => {
        const lane = threads.filter((thread) => thread.status === status).reverse()
        const name = t(`threads.lane.${status}`)
        return (
          lane.length > 0 && (
            <section key={status} className="stack" aria-label={name}>
              <h2>
                {name} {lane.length}
              </h2>
              <Paged items={lane} size={10}>
                {(thread) => <LinkedThread key={thread.id} thread={thread} detailed={status !== 'closed'} />}
              </Paged>
            </section>
          )
        )
      })}
    </>
  )
}
