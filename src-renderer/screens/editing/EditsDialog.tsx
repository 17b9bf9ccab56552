import type { Edit, Left, Undone } from '@shared/contract/edits'
import { useAction } from '../../app/actions'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { showEdits, undoEdit, useEditsDialog } from '../../app/undo'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'
import { Paged } from '../../ui/Paged'
import { dotted } from '../../ui/words'
import { OpenJobs } from '../jobs/OpenJobs'

function WhatWasLeft({ outcome: { undone, left } }: { outcome: Undone }) {
  const { t } = useTranslation()
  const { headingAt } = useWork()
  const placeOf = ({ position, title, entry }: Left) =>
    dotted(entry && t(`find.kinds.${entry}`), position > 0 ? headingAt(position) : title)
  return (
    <section className="stack" role="alert">
      <p>
        <strong>{t(`edits.undone.${undone}`)}</strong> <span className="muted">{t('edits.again')}</span>
      </p>
      <div className="card divided scrolling tone-alert" tabIndex={0}>
        <Paged items={[...left.entries()]}>
          {([at, each]) => (
            <div key={at}>
              <div className="row">
                <span className="one-line spacer">{placeOf(each) || t('desk.untitled')}</span>
                <small>{t(`edits.why.${each.why}`)}</small>
              </div>
              {each.words && <p className="quote">{each.words}</p>}
            </div>
          )}
        </Paged>
      </div>
    </section>
  )
}

function Edits({ outcome }: { outcome?: Undone }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: edits } = useRead('edits.list', { workId })
  const [busy, run] = useAction()
  function describe({ kind, words, count }: Edit): string {
    const [first, second] = words.map((each) => each || (kind === 'replace' ? '' : t('desk.untitled')))
    return t(`edits.kinds.${kind}`, { first, second, count })
  }
  return (
    <Dialog wide title={t('edits.title')} onClose={() => showEdits(null)}>
      {outcome ? <WhatWasLeft outcome={outcome} /> : <p className="muted">{t('edits.hint')}</p>}
      {edits?.length === 0 && <p>{t('edits.empty')}</p>}
      <div className="card divided scrolling" hidden={!edits?.length}>
        <Paged items={edits ?? []}>
          {(edit) => (
            <div key={edit.id} className="row">
              <span className="one-line spacer">{describe(edit)}</span>
              <small className="muted">{formatTime(edit.at)}</small>
              <Button disabled={busy} onClick={() => run(() => undoEdit(workId, edit.id))}>
                {t('app.undo')}
              </Button>
            </div>
          )}
        </Paged>
      </div>
      <OpenJobs kind="replace" />
    </Dialog>
  )
}

/** Lists the changes to the book that can be undone. */
export function EditsDialog() {
  const shown = useEditsDialog()
  return shown && <Edits {...shown} />
}
