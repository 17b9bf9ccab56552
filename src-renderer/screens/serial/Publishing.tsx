import { useState } from 'react'
import { publishedState, type PublishedState, type UnlockedChapter } from '@shared/contract/publishing'
import { act } from '../../app/actions'
import { useCommands } from '../../app/commands'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatLength, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Changes } from '../../ui/Changes'
import { Dialog } from '../../ui/Dialog'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { setPublished } from '../editing/binder/actions'
import { useChapterRange } from '../memory/ChapterField'

/** Publishes, unlocks or forgets a stretch of the book. It starts on all that can take the state. */
function RangeDialog({ state, onClose }: { state: PublishedState; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, chapters } = useWork()
  const able = chapters.filter(
    ({ status }) => status !== 'planned' && (status === 'published') !== (state === 'published'),
  )
  const last = able.findLast(({ status }) => status !== 'writing') ?? able.at(-1)
  const { from, to, fields } = useChapterRange(able[0]?.position ?? 1, last?.position ?? 1)
  function run(): Promise<void> {
    const ids = chapters.slice(from - 1, to).map(({ id }) => id)
    return setPublished(workId, ids, state)
  }
  return (
    <Dialog title={t(`serial.inBulk.${state}`)} onClose={onClose} submit={{ label: t(`serial.set.${state}`), run }}>
      <p className="muted">{t(`serial.hints.${state}`)}</p>
      {fields}
    </Dialog>
  )
}

function CompareDialog({ chapter: { chapterId, title }, onClose }: { chapter: UnlockedChapter; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: texts } = useRead('publishing.compare', { workId, chapterId }, { gcTime: 0 })
  const run = () => setPublished(workId, [chapterId], 'published')
  return (
    <Dialog
      wide
      title={`${t('serial.changed')} · ${title}`}
      onClose={onClose}
      submit={{ label: t('serial.republished'), run }}
    >
      <p className="verbatim reading story" tabIndex={0}>
        {texts && <Changes old={texts.published} edited={texts.now} whole={false} />}
      </p>
    </Dialog>
  )
}

function Changed({ unlocked }: { unlocked: UnlockedChapter[] }) {
  const { t } = useTranslation()
  const { workId, chapters, headingAt, jumpTo } = useWork()
  const [compared, setCompared] = useState<UnlockedChapter>()
  const changed = unlocked.filter(({ changes }) => changes.length > 0)
  const same = unlocked.filter(({ changes }) => changes.length === 0).map(({ chapterId }) => chapterId)
  const set = (ids: string[], state: PublishedState) => () => act(() => setPublished(workId, ids, state))

  function row(each: UnlockedChapter) {
    const { chapterId, changes, title, number } = each
    const now = chapters.find(({ id }) => id === chapterId)
    return (
      <div key={chapterId + changes.join()} className="row">
        <button className="one-line link" disabled={!now} onClick={() => now && jumpTo(now.position)}>
          {!now ? title : changes.includes('volume') ? now.volume : headingAt(now.position)}
        </button>
        <span className="muted one-line spacer">
          {changes.map((change) => t(`serial.changes.${change}`, { title, number })).join(' · ')}
        </span>
        {changes.includes('text') && <Button onClick={() => setCompared(each)}>{t('serial.compare')}</Button>}
        <Button onClick={set([chapterId], now ? 'published' : 'unpublished')}>
          {t(now ? 'serial.republished' : 'serial.takenDown')}
        </Button>
      </div>
    )
  }
  return (
    <Section
      landmark
      title={t('serial.changed')}
      tools={
        same.length > 0 && (
          <Button onClick={set(same, 'published')}>{t('serial.lockUnchanged', { count: same.length })}</Button>
        )
      }
    >
      {changed.length === 0 ? (
        <p className="muted">{t('serial.noChanges')}</p>
      ) : (
        <div className="card divided">
          <Paged items={changed} size={10}>
            {row}
          </Paged>
        </div>
      )}
      {compared && <CompareDialog chapter={compared} onClose={() => setCompared(undefined)} />}
    </Section>
  )
}

export function Publishing() {
  const { t } = useTranslation()
  const { work, workId, chapters, headingAt, jumpTo } = useWork()
  const { data: unlocked } = useRead('publishing.unlocked', { workId })
  const [bulk, setBulk] = useState<PublishedState>()
  useCommands(
    publishedState.options.map((state) => ({ label: t(`serial.inBulk.${state}`), run: () => setBulk(state) })),
  )
  if (!unlocked) return null
  const any = (wanted: string) => chapters.some(({ status }) => status === wanted)
  const applies = {
    published: any('accepted'),
    unlocked: any('published'),
    unpublished: any('published') || unlocked.length > 0,
  }
  const known = new Set(unlocked.map(({ chapterId }) => chapterId))
  const unpublished = chapters.filter(
    ({ id, kind, status }) => status !== 'published' && kind !== 'front' && !known.has(id),
  )
  const buffer = unpublished.filter(({ status }) => status === 'accepted')
  const publishTo = (last: number) =>
    setPublished(
      workId,
      unpublished.flatMap(({ id, position }) => (position <= last ? id : [])),
      'published',
    )

  return (
    <>
      <Section
        landmark
        title={t('serial.buffer')}
        tools={publishedState.options.map((state) => (
          <Button key={state} hidden={!applies[state]} onClick={() => setBulk(state)}>
            {t(`serial.inBulk.${state}`)}
          </Button>
        ))}
      >
        {buffer.length === 0 ? (
          <p className="muted">{t('serial.noBuffer')}</p>
        ) : (
          <div className="card divided">
            <Paged items={buffer} size={10}>
              {({ id, position, length }) => (
                <div key={id} className="row">
                  <button className="one-line link" onClick={() => jumpTo(position)}>
                    {headingAt(position)}
                  </button>
                  <span className="muted spacer">{formatLength(length, work.language)}</span>
                  <Button onClick={() => act(() => publishTo(position))}>{t('serial.publishedToHere')}</Button>
                </div>
              )}
            </Paged>
          </div>
        )}
      </Section>
      {applies.unpublished && <Changed unlocked={unlocked} />}
      {bulk && <RangeDialog state={bulk} onClose={() => setBulk(undefined)} />}
    </>
  )
}
