import { Flag, Unlink } from 'lucide-react'
import { useMemo } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Attention } from '@shared/contract/serial'
import type { Thread } from '@shared/contract/threads'
import { groupBy } from '@shared/group-by'
import { isFinished, useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { isDue } from '../../threads/due'

/** In the binder, beside a chapter that was drafted on a previous chapter which has changed since. */
export function OutdatedMark({ workId, chapterId }: { workId: string; chapterId: string }) {
  const { t } = useTranslation()
  const outdated = useRead('drafts.shaken', { workId }).data?.some((each) => each.chapterId === chapterId)
  return (
    outdated && (
      <Unlink size={12} color="var(--amber)" role="img" aria-label={t('drafting.outdatedMark')}>
        <title>{t('drafting.outdatedMark')}</title>
      </Unlink>
    )
  )
}

type Need = Attention | 'flagged' | 'unpublished'

const urgent: readonly Need[] = ['blocked', 'conflict']

/**
 * What the chapter list marks: by chapter id what needs the author's attention, and all threads, for those that are
 * due.
 */
export interface ChapterMarks {
  needs: Map<string, { kind: Need }[]>
  threads: Thread[]
}

export function useChapterMarks(): ChapterMarks {
  const { workId, idAt } = useWork()
  const { data: threads } = useRead('threads.board', { workId })
  const { data: attention } = useRead('serial.attention', { workId })
  const { data: flagged } = useRead('memory.flagged', { workId })
  const { data: changed } = useRead('publishing.unlocked', { workId, changedOnly: true })
  return useMemo(() => {
    const unpublished = (changed ?? []).map(({ chapterId }) => ({ chapterId, kind: 'unpublished' as const }))
    const doubts = (flagged ?? []).map(({ position }) => ({ chapterId: idAt(position), kind: 'flagged' as const }))
    const needs = [...(attention ?? []), ...doubts, ...unpublished]
    return { needs: groupBy(needs, ({ chapterId }) => chapterId ?? []), threads: threads ?? [] }
  }, [threads, attention, flagged, changed, idAt])
}

/** The open threads that are due in a chapter, or late by then. */
function ThreadMark({ threads, position }: { threads: Thread[]; position: number }) {
  const { t } = useTranslation()
  const due = threads.filter((thread) => isDue(thread, position))
  if (due.length === 0) return null
  const late = due.filter((thread) => position > (thread.due?.to.position ?? 0)).length
  const label = late > 0 ? t('threads.late', { count: late }) : t('threads.dueHere', { count: due.length })
  const title = [label, ...due.slice(0, 8).map((thread) => `${thread.code} ${thread.title}`)].join('\n')
  return (
    <span className={`thread-mark row tone-${late > 0 ? 'alert' : 'note'}`} role="img" aria-label={label} title={title}>
      <Flag size={11} />
    </span>
  )
}

function NeedMark({ needs }: { needs: { kind: Need }[] }) {
  const { t } = useTranslation()
  const kinds = [...new Set(needs.map(({ kind }) => kind))]
  const label = kinds.map((kind) => t(`binder.needs.${kind}`)).join('\n')
  const tone = kinds.some((kind) => urgent.includes(kind)) ? 'alert' : 'note'
  return <span className={`need-mark tone-${tone}`} role="img" aria-label={label} title={label} />
}

export function Marks({ chapter, marks }: { chapter: ListedChapter; marks: ChapterMarks }) {
  const { workId } = useWork()
  const needs = marks.needs.get(chapter.id)
  const toFinish = !isFinished(chapter)
  return (
    <>
      {toFinish && <OutdatedMark workId={workId} chapterId={chapter.id} />}
      {needs && <NeedMark needs={needs} />}
      {toFinish && <ThreadMark threads={marks.threads} position={chapter.position} />}
    </>
  )
}
