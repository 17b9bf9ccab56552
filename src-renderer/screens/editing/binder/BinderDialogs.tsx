import { chapterKind, type ChapterKind, type ListedChapter } from '@shared/contract/chapters'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { saveAll } from '../../../app/saving'
import { formatLength, formatTime, useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Dialog, type FormValues } from '../../../ui/Dialog'
import { SelectField } from '../../../ui/Field'
import { dotted } from '../../../ui/words'
import { moveRow, showDialog, useBinderDialog } from './actions'
import { VolumeDialog } from './VolumeDialog'

const onClose = () => showDialog(null)

function MoveDialog({ chapter }: { chapter: ListedChapter }) {
  const { t } = useTranslation()
  const { workId, chapters, headingAt } = useWork()
  async function run(value: FormValues): Promise<'stay' | undefined> {
    await saveAll()
    await moveRow(workId, chapter, { position: Number(value('position')) })
    return useBinderDialog.getState()?.kind === 'outOfOrder' ? 'stay' : undefined
  }
  const others = chapters.filter(({ id }) => id !== chapter.id)
  const places = [
    t('structure.first'),
    ...others.map(({ position, volume }) => dotted(volume, t('structure.after', { chapter: headingAt(position) }))),
  ]
  return (
    <Dialog title={headingAt(chapter.position)} onClose={onClose} submit={{ label: t('structure.moveIt'), run }}>
      <SelectField
        name="position"
        label={t('structure.moveTo')}
        hint={t('structure.moveHint')}
        defaultValue={chapter.position}
        options={places.map((label, at) => [String(at + 1), label])}
      />
    </Dialog>
  )
}

function KindDialog({ chapter }: { chapter: ListedChapter }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const run = (value: FormValues) =>
    call('structure.setKind', { workId, chapterId: chapter.id, kind: value('kind') as ChapterKind })
  return (
    <Dialog title={t('structure.kind')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <SelectField
        name="kind"
        label={t('structure.kindLabel')}
        hint={t('structure.kindHint')}
        defaultValue={chapter.kind}
        options={chapterKind.options.map((kind) => [kind, t(`structure.kinds.${kind}`)])}
      />
    </Dialog>
  )
}

function TrashDialog() {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const { data: trash = [] } = useRead('structure.trash', { workId })
  return (
    <Dialog title={t('structure.trash')} onClose={onClose}>
      <p className="muted">{t('structure.trashHint')}</p>
      {trash.length === 0 && <p>{t('structure.trashEmpty')}</p>}
      <div className="card divided scrolling" hidden={trash.length === 0}>
        {trash.map(({ id, title, opening, length, at }) => (
          <div key={id} className="row">
            <span className="one-line spacer">
              {title || t('desk.untitled')} <span className="muted">{opening}</span>
            </span>
            <small className="muted">
              {formatLength(length, work.language)} · {formatTime(at)}
            </small>
            <Button onClick={() => act(() => call('structure.restore', { workId, chapterId: id }))}>
              {t('bible.putBack')}
            </Button>
          </div>
        ))}
      </div>
    </Dialog>
  )
}

export function BinderDialogs() {
  const { t } = useTranslation()
  const { workId, nameAt } = useWork()
  const dialog = useBinderDialog()
  switch (dialog?.kind) {
    case undefined:
      return null
    case 'trash':
      return <TrashDialog />
    case 'move':
      return <MoveDialog chapter={dialog.chapter} />
    case 'kind':
      return <KindDialog chapter={dialog.chapter} />
    case 'startVolume': {
      const save = (title: string) => call('volumes.start', { workId, chapterId: dialog.chapter.id, title })
      return <VolumeDialog heading={t('binder.startVolume')} save={save} onClose={onClose} />
    }
    case 'renameVolume': {
      const save = (title: string) => call('volumes.rename', { workId, volumeId: dialog.volume.id, title })
      return (
        <VolumeDialog heading={t('binder.renameVolume')} title={dialog.volume.title} save={save} onClose={onClose} />
      )
    }
    case 'outOfOrder':
      return (
        <Dialog
          title={t('structure.outOfOrder')}
          onClose={onClose}
          submit={{ label: t('structure.moveBack'), run: dialog.moveBack }}
          closeLabel={t('structure.keepMove')}
        >
          <p className="muted">{t('structure.outOfOrderHint')}</p>
          <div className="card divided scrolling" tabIndex={0}>
            {dialog.lines.map(({ id, text, position }) => (
              <p key={id}>
                <small className="muted">{nameAt(position)}</small> {text}
              </p>
            ))}
          </div>
        </Dialog>
      )
  }
}
