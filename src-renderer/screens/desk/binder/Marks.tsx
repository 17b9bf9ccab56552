import { Flag } from 'lucide-react'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Attention } from '@shared/contract/serial'
import { groupBy } from '@shared/group-by'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { isDue } from '../../threads/standing'
import { ShakenMark } from '../steering/ShakenMark'
type Need = Attention | 'flagged' | 'unpublished'

const urgent: readonly Need[] = ['blocked', 'conflict']

/** What awaits the author in each chapter, by its id. */
function useNeeds(): Map<string, { kind: Need }[]> {
  const { workId, idAt } = useWork()
  const { data: attention } = useRead('serial.attention', { workId })
  const { data: flagged } = useRead('memory.flagged', { workId })
  const { data: changed } = useRead('publishing.unlocked', { workId, changedOnly: true })
  return useMemo(() => {
    const unpublished = (changed ?? []).map(({ chapterId }) => ({ chapterId, kind: 'unpublished' as const }))
    const doubts = (flagged ?? []).map(({ position }) => ({ chapterId: idAt(position), kind: 'flagged' as const }))
    const needs = [...(attention ?? []), ...doubts, ...unpublished]
    return groupBy(needs, ({ chapterId }) => chapterId ?? [])
  }, [attention, flagged, changed, idAt])
}

/** Returns the function that draws a chapter's marks. */
export function useMarks() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: threads = [] } = useRead('threads.board', { workId })
  const needs = useNeeds()

  /** On a chapter still to finish, the open threads that are due in it, or late by then. */
  function threadMark({ position, status }: ListedChapter) {
    if (status === 'accepted' || status === 'published') return null
    const due = threads.filter((thread) => isDue(thread, position))
    const late = due.filter((thread) => position > (thread.due?.to.position ?? 0)).length
    const label = late > 0 ? t('threads.late', { count: late }) : t('threads.dueHere', { count: due.length })
    const title = [label, ...due.slice(0, 8).map((thread) => `${thread.code} ${thread.title}`)].join('\n')
    return (
      due.length > 0 && (
        <span
          className={`thread-mark row tone-${late > 0 ? 'alert' : 'note'}`}
          role="img"
          aria-label={label}
          title={title}
        >
          <Flag size={11} />
        </span>
      )
    )
  }

  function needMark({ id }: ListedChapter) {
    const kinds = [...new Set(needs.get(id)?.map(({ kind }) => kind))]
    const label = kinds.map((kind) => t(`binder.needs.${kind}`)).join('\n')
    const tone = kinds.some((kind) => urgent.includes(kind)) ? 'alert' : 'note'
    return label && <span className={`need-mark tone-${tone}`} role="img" aria-label={label} title={label} />
  }

  return (chapter: ListedChapter) => (
    <>
      {(chapter.status === 'planned' || chapter.status === 'writing') && (
        <ShakenMark workId={workId} chapterId={chapter.id} />
      )}
      {needMark(chapter)}
      {threadMark(chapter)}
    </>
  )
}
