import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { chapterKind, type ChapterKind, type ListedChapter } from '@shared/contract/chapters'
import type { MemoryLine } from '@shared/contract/memory'
import { chapterHeading } from '@shared/prose/headings'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { saveAll } from '../../app/saving'
import { formatLength, formatTime } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { toast } from '../../ui/Toasts'

export type ChapterDialog = { kind: 'move' | 'kind'; chapter: ListedChapter } | { kind: 'trash' }

/** What can be done to a chapter's place in the book. */
export function ChapterMenu({
  chapter,
  current,
  open,
}: {
  chapter: ListedChapter
  current: boolean
  open: (dialog: ChapterDialog) => void
}) {
  const { t } = useTranslation()
  const { workId, chapters } = useWork()
  const { id: chapterId, position } = chapter
  const ref = { workId, chapterId }
  const next = chapters[position]
  const offerUndo = (text: string, undo: () => Promise<unknown>) =>
    toast(text, { action: { label: t('app.undo'), run: () => act(undo) } })

  async function insertAt(at: number): Promise<void> {
    goTo({ workId, chapterId: (await call('structure.insert', { workId, position: at })).id })
  }
  async function merge(): Promise<void> {
    goTo(ref)
    await call('structure.merge', ref)
    toast(t('structure.merged'))
  }
  async function remove(): Promise<void> {
    if (current) goTo({ workId, chapterId: (next ?? chapters[position - 2])?.id ?? null })
    await call('structure.delete', ref)
    offerUndo(t('structure.deleted'), () => call('structure.restore', ref))
  }

  return (
    <Menu
      label={t('structure.menu')}
      items={[
        [t('structure.insertBefore'), () => act(() => insertAt(position))],
        [t('structure.insertAfter'), () => act(() => insertAt(position + 1))],
        chapters.length > 1 && [t('structure.move'), () => open({ kind: 'move', chapter })],
        [t('structure.kind'), () => open({ kind: 'kind', chapter })],
        next && [t('structure.merge'), () => act(merge)],
        chapters.length > 1 && [t('structure.delete'), () => act(remove)],
      ]}
    />
  )
}

function MoveDialog({ chapter, onClose }: { chapter: ListedChapter; onClose: () => void }) {
  const { t } = useTranslation()
  const { work, workId, chapters, nameAt } = useWork()
  const [moved, setMoved] = useState<{ from: number; lines: MemoryLine[] }>()
  const others = chapters.filter(({ id }) => id !== chapter.id)
  const moveTo = (position: number) =>
    saveAll().then(() => call('structure.move', { workId, chapterId: chapter.id, position }))

  if (moved) {
    return (
      <Dialog
        key="report"
        title={t('structure.outOfOrder')}
        onClose={onClose}
        submit={{ label: t('structure.moveBack'), run: () => moveTo(moved.from) }}
        closeLabel={t('structure.keepMove')}
      >
        <p className="muted">{t('structure.outOfOrderHint')}</p>
        <div className="card divided scrolling">
          {moved.lines.map(({ id, text, position }) => (
            <p key={id}>
              <small className="muted">{nameAt(position)}</small> {text}
            </p>
          ))}
        </div>
      </Dialog>
    )
  }
  async function run(value: FormValues): Promise<'stay' | undefined> {
    const { outOfOrder: lines } = await moveTo(Number(value('position')))
    if (lines.length === 0) return undefined
    setMoved({ from: chapter.position, lines })
    return 'stay'
  }
  const places = [
    t('structure.first'),
    ...others.map((other) => t('structure.after', { chapter: chapterHeading(work, other) })),
  ]
  return (
    <Dialog title={chapterHeading(work, chapter)} onClose={onClose} submit={{ label: t('structure.moveIt'), run }}>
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

function TrashDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const { data: trash = [] } = useRead('structure.trash', { workId })
  return (
    <Dialog title={t('structure.trash')} onClose={onClose}>
      <p className="muted">{t('structure.trashHint')}</p>
      <div className="card divided scrolling" hidden={trash.length === 0}>
        {trash.map(({ id, title, length, at }) => (
          <div key={id} className="row">
            <span className="one-line spacer">{title || t('desk.untitled')}</span>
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

export function ChapterDialogs({ dialog, onClose }: { dialog: ChapterDialog; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  if (dialog.kind === 'trash') return <TrashDialog onClose={onClose} />
  if (dialog.kind === 'move') return <MoveDialog chapter={dialog.chapter} onClose={onClose} />
  const run = (value: FormValues) =>
    call('structure.setKind', { workId, chapterId: dialog.chapter.id, kind: value('kind') as ChapterKind })
  return (
    <Dialog title={t('structure.kind')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <SelectField
        name="kind"
        label={t('structure.kindLabel')}
        hint={t('structure.kindHint')}
        defaultValue={dialog.chapter.kind}
        options={chapterKind.options.map((kind) => [kind, t(`structure.kinds.${kind}`)])}
      />
    </Dialog>
  )
}
