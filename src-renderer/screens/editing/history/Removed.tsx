import './history.css'
import { useState, type ReactNode } from 'react'
import type { Input } from '@shared/contract'
import { briefLines } from '@shared/contract/briefs'
import type { Removed } from '@shared/contract/history'
import { clip } from '@shared/prose/text'
import { act, useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { formatTime, useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { Paged } from '../../../ui/Paged'
import { toast } from '../../../ui/Toasts'

const foldedLength = 160

const isBriefLine = (part: string): part is (typeof briefLines)[number] => briefLines.some((line) => line === part)

/** What a passage was part of, such as "Beats". */
/** Puts a passage back, and opens the chapter that took it if a split has made that another. */
export async function putBackAndFollow(passage: Input<'history.putBack'>): Promise<boolean> {
  const { movedTo } = await call('history.putBack', passage)
  if (movedTo) goTo({ workId: passage.workId, chapterId: movedTo })
  return movedTo !== null
}

export function usePartName(): (removed: Pick<Removed, 'part' | 'chapterId' | 'volumeId'>) => string {
  const { t } = useTranslation()
  return ({ part, chapterId, volumeId }) => {
    if (part === 'text') return t('desk.text')
    if (part === 'title') return t(chapterId ? 'desk.chapterTitle' : volumeId ? 'binder.volumeTitle' : 'work.title')
    if (part === 'scratchpad') return t('panel.scratchpad')
    return isBriefLine(part) ? t(`brief.${part}`) : t(`planPart.${part}`)
  }
}

interface Props {
  title: string
  text: string
  at: string
  /** Shown in place of the text's start, until it is unfolded. It is `whole` if it leaves nothing out. */
  gist?: { shown: ReactNode; whole: boolean }
  /** The button that restores the passage. */
  action?: { label: string; run: () => Promise<unknown> }
}

export function PassageCard({ title, text, at, gist, action }: Props) {
  const { t } = useTranslation()
  const [unfolded, setUnfolded] = useState(false)
  const [busy, run] = useAction()
  const { shown, whole } = gist ?? { shown: clip(text, foldedLength), whole: text.length <= foldedLength }
  const copy = () => navigator.clipboard.writeText(text).then(() => toast(t('removed.copied')))
  return (
    <Card className="passage" title={title} status={formatTime(at)}>
      <p className="verbatim">{unfolded ? text : shown}</p>
      <div className="row wrap">
        {action && (
          <Button busy={busy} onClick={() => run(action.run)}>
            {action.label}
          </Button>
        )}
        <Button kind="quiet" onClick={() => act(copy)}>
          {t('removed.copy')}
        </Button>
        {!whole && (
          <Button kind="quiet" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {t(unfolded ? 'removed.less' : 'removed.all')}
          </Button>
        )}
      </div>
    </Card>
  )
}

/** `around` runs the write, so that an editor can make it a step to undo. */
export function RemovedCard({
  removed,
  around = (write) => write(),
}: {
  removed: Removed
  around?: (write: () => Promise<unknown>) => Promise<unknown>
}) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { removalId, text, at } = removed
  async function run(): Promise<void> {
    await around(() => putBackAndFollow({ workId, removalId, text }))
    toast(t('removed.isBack'))
  }
  return (
    <PassageCard title={usePartName()(removed)} text={text} at={at} action={{ label: t('removed.putBack'), run }} />
  )
}

export function RemovedList({
  removed,
  around,
}: { removed: Removed[] } & Pick<Parameters<typeof RemovedCard>[0], 'around'>) {
  // The same words may have been removed twice at once, and are put back one at a time.
  const distinct = [...new Map(removed.map((each) => [`${each.removalId} ${each.text}`, each]))]
  return (
    <Paged items={distinct} size={10}>
      {([key, each]) => <RemovedCard key={key} removed={each} around={around} />}
    </Paged>
  )
}

function Listed({ of }: { of: Input<'history.removed'> }) {
  const { t } = useTranslation()
  const { data: removed } = useRead('history.removed', of, { gcTime: 0 })
  if (removed?.length === 0) return <p className="muted">{t('removed.none')}</p>
  return <div className="stack">{removed && <RemovedList removed={removed} />}</div>
}

/** What was removed from some fields, read only while the author has it unfolded. */
export function RemovedFold({ title, of }: { title: string; of: Input<'history.removed'> }) {
  const [open, setOpen] = useState(false)
  return (
    <details className="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && <Listed of={of} />}
    </details>
  )
}
