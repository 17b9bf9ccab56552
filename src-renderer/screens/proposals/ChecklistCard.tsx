import type { Checklist } from '@shared/contract/memory'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { ChapterLink, QuoteLink } from '../memory/Stamp'

/** The passages that may rely on a fact which was changed. */
export function ChecklistCard({ list: { fact, items } }: { list: Checklist }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const tick = (ids: string[], done: boolean) =>
    act(() => Promise.all(ids.map((id) => call('checklists.tick', { workId, id, done }))))
  const open = items.filter(({ done }) => !done).map(({ id }) => id)
  return (
    <Card title={t('inbox.changed', { fact: fact.text })} status={`${items.length - open.length} / ${items.length}`}>
      {items.map(({ id, done, position, quote, state }) => (
        <div key={id} className="proposal">
          <input type="checkbox" aria-label={quote ?? ''} checked={done} onChange={() => tick([id], !done)} />
          <span className="spacer">
            <QuoteLink position={position} quote={quote} />
          </span>
          {state === 'stale' && <small className="tag">{t('review.fixed')}</small>}
          <ChapterLink position={position} quote={quote} />
        </div>
      ))}
      {open.length > 1 && (
        <div>
          <Button onClick={() => tick(open, true)}>{t('inbox.allDone')}</Button>
        </div>
      )}
    </Card>
  )
}
