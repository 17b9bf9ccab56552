import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { HistoryHit } from '@shared/contract/history'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { pageSize } from '../../../ui/Paged'
import { toast } from '../../../ui/Toasts'
import { dotted } from '../../../ui/words'
import { useChapter } from '../../chapter/open-chapter'
import { Excerpt } from '../Excerpt'
import { PassageCard, putBackAndFollow, usePartName } from './Removed'

const mostHits = 1000

function Hit({ hit }: { hit: HistoryHit }) {
  const { t } = useTranslation()
  const { workId, chapters, headingAt } = useWork()
  const { ref, manuscript, show } = useChapter()
  const { removalId, chapterId, volumeId, part, text, at, gone, excerpt } = hit
  const chapter = chapters.find(({ id }) => id === chapterId)
  const place = gone
    ? t(gone.merged ? 'removed.merged' : 'removed.trashed', { title: gone.title || t('desk.untitled') })
    : chapter
      ? headingAt(chapter.position)
      : volumeId && chapters.find((each) => each.volumeId === volumeId)?.volume

  async function putBack(id: string): Promise<void> {
    const write = () => putBackAndFollow({ workId, removalId: id, text, into: ref.chapterId })
    const here = part === 'text' && (gone !== null || chapterId === ref.chapterId)
    if (here) {
      await manuscript.undoably(write)
      show('text')
    } else if (!(await write()) && chapter) goTo({ workId, chapterId: chapter.id })
    toast(t('removed.isBack'))
  }
  function actionOf() {
    if (removalId) return { label: t(gone ? 'removed.putHere' : 'removed.putBack'), run: () => putBack(removalId) }
    if (!chapterId || gone?.merged) return undefined
    return { label: t('removed.restoreChapter'), run: () => call('structure.restore', { workId, chapterId }) }
  }
  const gist = { shown: <Excerpt words={excerpt} />, whole: excerpt.before + excerpt.match + excerpt.after === text }
  const title = dotted(place, usePartName()(hit))
  return <PassageCard title={title} text={text} at={at} gist={gist} action={actionOf()} />
}

/** The places in the whole work where these words were removed. */
export function HistorySearch({ words }: { words: string }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [limit, setLimit] = useState(pageSize)
  const keepingPrevious = { placeholderData: keepPreviousData, gcTime: 0 }
  const { data } = useRead('history.search', { workId, text: words, limit }, keepingPrevious)
  if (!data) return <p className="muted">{t('removed.searching')}</p>
  const hits = new Map(data.hits.map((hit) => [[hit.removalId ?? hit.chapterId, hit.text].join(), hit]))
  return (
    <>
      {hits.size === 0 && <p className="muted">{t('removed.noHits')}</p>}
      {Array.from(hits, ([key, hit]) => (
        <Hit key={key} hit={hit} />
      ))}
      {data.more && limit < mostHits && (
        <Button kind="quiet" onClick={() => setLimit(Math.min(limit * 3, mostHits))}>
          {t('removed.more')}
        </Button>
      )}
    </>
  )
}
