import './lessons.css'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { fewestRewrites, type Lesson } from '@shared/contract/voice'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Changes } from '../../ui/Changes'
import { toast } from '../../ui/Toasts'

function Suggested({ lesson: { id, text, examples } }: { lesson: Lesson }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [rule, setRule] = useState(text)
  const decide = (text?: string) => act(() => call('voice.decide', { workId, lessonId: id, text }))
  return (
    <div className="stack lesson">
      <textarea
        className="input"
        rows={2}
        aria-label={t('lessons.rule')}
        value={rule}
        onChange={({ target }) => setRule(target.value)}
      />
      <details>
        <summary className="muted">{t('lessons.examples', { count: examples.length })}</summary>
        {examples.map(({ draft, own }, at) => (
          <p key={at} className="quote verbatim">
            <Changes old={draft} edited={own} whole={false} />
          </p>
        ))}
      </details>
      <div className="row">
        <Button kind="primary" disabled={!rule.trim()} onClick={() => decide(rule)}>
          {t('lessons.keep')}
        </Button>
        <Button onClick={() => decide()}>{t('lessons.decline')}</Button>
      </div>
    </div>
  )
}

/** Rules suggested from how the author rewrites drafts. With `whenReady`, it shows only once there is something to do. */
export function Lessons({ whenReady = false }: { whenReady?: boolean }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { unread = 0, lessons = [] } = useRead('voice.get', { workId }).data ?? {}
  const [reading, run] = useAction()
  const ready = unread >= fewestRewrites
  if (whenReady && !ready && lessons.length === 0) return null
  async function learn(): Promise<void> {
    if ((await call('voice.learn', { workId })) === 0) toast(t('lessons.none'))
  }
  return (
    <Card title={t('lessons.title')} working={reading} status={unread > 0 && t('lessons.unread', { count: unread })}>
      {lessons.length === 0 && <p className="muted">{t('lessons.hint')}</p>}
      {lessons.map((lesson) => (
        <Suggested key={lesson.id} lesson={lesson} />
      ))}
      {ready && (
        <div className="row">
          <Button busy={reading} onClick={() => run(learn)}>
            {t('lessons.learn')}
          </Button>
        </div>
      )}
    </Card>
  )
}
