import { Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { threadStatuses } from '@shared/contract/threads'
import { Button } from '../../../ui/Button'
import { Empty } from '../../../ui/Empty'
import { Paged } from '../../../ui/Paged'
import { ThreadDialog } from '../../threads/ThreadDialogs'
import { showPanel, useChapter } from '../desk-state'
import { LinkedThread } from './LinkedThread'

/** The foreshadow board as of the open chapter. */
export function ThreadsTab() {
  const { t } = useTranslation()
  const { threads, chapter } = useChapter()
  const [planting, setPlanting] = useState(false)
  const plant = (
    <Button icon={Plus} onClick={() => setPlanting(true)}>
      {t('threads.plant')}
    </Button>
  )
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
      {planting && (
        <ThreadDialog
          board={threads}
          now={chapter.position}
          onSaved={(id) => showPanel('threads', id)}
          onClose={() => setPlanting(false)}
        />
      )}
    </>
  )
}
