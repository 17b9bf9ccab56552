import type { Thread } from '@shared/contract/threads'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'

export function MergeThreadDialog({
  thread,
  board,
  onClose,
}: {
  thread: Thread
  board: readonly Thread[]
  onClose: () => void
}) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const run = (value: FormValues) => call('threads.merge', { workId, threadId: thread.id, intoId: value('into') })
  return (
    <Dialog title={t('threads.merge')} onClose={onClose} submit={{ label: t('bible.mergeIt'), run }}>
      <SelectField
        name="into"
        label={t('threads.mergeInto', { title: thread.title })}
        hint={t('threads.mergeHint')}
        options={board.filter(({ id }) => id !== thread.id).map(({ id, code, title }) => [id, `${code} ${title}`])}
      />
    </Dialog>
  )
}
