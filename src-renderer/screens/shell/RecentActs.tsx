import { useState } from 'react'
import { toFailure, type Failure } from '@shared/errors'
import { call } from '../../app/bridge'
import { useNavigation } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { saveAll } from '../../app/saving'
import { describeAct } from '../../app/undo'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'
import { FailureNote } from '../../ui/FailureNote'

/** What can still be undone once its toast has gone. */
export function RecentActs({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const workId = useNavigation(({ place }) => place?.workId)
  const { data: acts = [], refetch } = useRead('acts.list', { workId }, { gcTime: 0 })
  const [failure, setFailure] = useState<Failure>()
  function undo(id: string): void {
    setFailure(undefined)
    void saveAll()
      .then(() => call('acts.undo', { actIds: [id] }))
      .catch((error: unknown) => setFailure(toFailure(error)))
      .then(() => refetch())
  }
  return (
    <Dialog wide title={t('acts.recent')} onClose={onClose}>
      <p className="muted">{t('acts.hint')}</p>
      <FailureNote role="alert" failure={failure} />
      <div className="card divided scrolling" hidden={acts.length === 0}>
        {acts.map((each) => (
          <div key={each.id} className="row">
            <span className="spacer one-line">{describeAct(each)}</span>
            <small className="muted">{formatTime(each.doneAt)}</small>
            <Button onClick={() => undo(each.id)}>{t(each.deed === 'undone' ? 'menus.redo' : 'app.undo')}</Button>
          </div>
        ))}
      </div>
    </Dialog>
  )
}
