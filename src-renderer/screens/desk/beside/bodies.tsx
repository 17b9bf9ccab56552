import { useEffect, useRef } from 'react'
import { linesOf } from '@shared/prose/document'
import { useWork } from '../../../app/open-work'
import { useReadOrThrow } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Card } from '../../../ui/Card'
import { useChapter, type BesideView } from '../../chapter/open-chapter'
import { CardFields } from '../../memory/CardFields'
import { PlanText } from '../../planning/PlanField'

/** A chapter's text. Each time that a `view` is asked for, its quote is marked and brought into sight. */
export function ChapterBeside({ chapterId, view }: { chapterId: string; view: BesideView }) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const text = useReadOrThrow('chapters.text', { workId, chapterId })?.plain
  const { quote } = view
  const lines = linesOf(text ?? '')
  const marked = quote ? lines.findIndex((line) => line.includes(quote)) : -1
  const mark = useRef<HTMLElement>(null)
  const isMarked = marked >= 0
  useEffect(() => {
    if (isMarked) mark.current?.scrollIntoView({ block: 'center' })
  }, [isMarked, view])
  if (text === '') return <p className="muted">{t('beside.noText')}</p>
  function paragraph(line: string, at: number) {
    if (at !== marked || !quote) return <p key={at}>{line}</p>
    const from = line.indexOf(quote)
    return (
      <p key={at}>
        {line.slice(0, from)}
        <mark ref={mark} className="highlight thread">
          {quote}
        </mark>
        {line.slice(from + quote.length)}
      </p>
    )
  }
  return (
    <div className="prose" lang={work.language}>
      {lines.map(paragraph)}
    </div>
  )
}

/** An entry as of the open chapter. */
export function EntryBeside({ entityId }: { entityId: string }) {
  const { t } = useTranslation()
  const { workId, chapterId } = useChapter().ref
  const fields = useReadOrThrow('bible.state', { workId, subject: entityId, asOf: chapterId, historyOf: [] })?.fields
  return (
    fields && (
      <Card title={t('threads.asOf')}>
        {fields.length > 0 ? (
          <CardFields card={{ aliases: [], fields }} />
        ) : (
          <p className="muted">{t('beside.noFacts')}</p>
        )}
      </Card>
    )
  )
}

const chaptersBehind = 2
const chaptersShown = 20

/** The story's outline, the volume's, and the beats around the open chapter. All of them can be edited here. */
export function OutlineBeside() {
  const { t } = useTranslation()
  const { workId, chapters, headingAt } = useWork()
  const { position, volumeId, volume } = useChapter().chapter
  const from = Math.max(1, position - chaptersBehind)
  const plans = useReadOrThrow('plans.ofWork', { workId })
  const stretch = useReadOrThrow('plans.stretch', { workId, from, count: chaptersShown })
  if (!plans || !stretch) return null
  return (
    <>
      <Card title={t('planPart.story')}>
        <PlanText target={{ workId, part: 'story' }} text={plans.story} />
      </Card>
      {volumeId && (
        <Card title={volume ?? ''}>
          <PlanText target={{ workId, part: 'volume', volumeId }} text={stretch.volumes[volumeId] ?? ''} />
        </Card>
      )}
      {chapters.slice(from - 1, from - 1 + chaptersShown).map((chapter) => (
        <Card
          key={chapter.id}
          title={headingAt(chapter.position)}
          tone={chapter.position === position ? 'good' : undefined}
        >
          <PlanText target={{ workId, part: 'beats', chapterId: chapter.id }} text={stretch.beats[chapter.id] ?? ''} />
        </Card>
      ))}
    </>
  )
}
