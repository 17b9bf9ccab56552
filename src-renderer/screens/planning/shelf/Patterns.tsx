import { useState } from 'react'
import type { Pattern } from '@shared/contract/shelf'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { Dialog, type FormValues } from '../../../ui/Dialog'
import { TextArea, TextField } from '../../../ui/Field'
import { Paged } from '../../../ui/Paged'
import { Section } from '../../../ui/Section'
import { dotted } from '../../../ui/words'

function PatternCard({ pattern: { id, kind, name, method, quote, title, heading, confirmed } }: { pattern: Pattern }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [revising, setRevising] = useState(false)
  const decide = (state: 'confirmed' | 'declined') => call('patterns.decide', { workId, ids: [id], state })
  const revise = (value: FormValues) =>
    call('patterns.revise', { workId, patternId: id, name: value('name'), method: value('method') })
  return (
    <Card title={name} tone={confirmed ? 'good' : 'note'} status={t(`shelf.pattern.${kind}`)}>
      <p>{method}</p>
      <p className="quote muted">
        {quote} <span className="small">{dotted(title, heading)}</span>
      </p>
      <div className="row">
        {!confirmed && (
          <Button kind="primary" onClick={() => act(() => decide('confirmed'))}>
            {t('shelf.keep')}
          </Button>
        )}
        <Button kind="quiet" onClick={() => setRevising(true)}>
          {t('app.edit')}
        </Button>
        <Button kind="quiet" onClick={() => act(() => decide('declined'))}>
          {t('shelf.drop')}
        </Button>
      </div>
      {revising && (
        <Dialog title={name} onClose={() => setRevising(false)} submit={{ label: t('app.save'), run: revise }}>
          <TextField name="name" label={t('suggestions.name')} defaultValue={name} required maxLength={200} />
          <TextArea name="method" label={t('shelf.method')} defaultValue={method} required rows={4} />
        </Dialog>
      )}
    </Card>
  )
}

export function Patterns() {
  const { t } = useTranslation()
  const patterns = useRead('patterns.list', { workId: useWork().workId }).data ?? []
  return (
    <Section title={t('shelf.patterns')} hint={t('shelf.patternsHint')}>
      <Paged items={patterns}>{(pattern) => <PatternCard key={pattern.id} pattern={pattern} />}</Paged>
    </Section>
  )
}

/** Chooses among the confirmed patterns for one chapter. */
export function ChapterPatterns({ chapterId }: { chapterId: string }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const patterns = (useRead('patterns.list', { workId }).data ?? []).filter(({ confirmed }) => confirmed)
  const chosen = useRead('patterns.chosen', { workId, chapterId }).data ?? []
  if (patterns.length === 0) return null
  return (
    <fieldset className="row wrap">
      <legend>{t('shelf.forChapter')}</legend>
      {patterns.map(({ id: patternId, kind, name, method }) => (
        <label key={patternId} className="row" title={method}>
          <input
            type="checkbox"
            checked={chosen.includes(patternId)}
            onChange={({ target: { checked } }) =>
              act(() => call('patterns.choose', { workId, chapterId, patternId, chosen: checked }))
            }
          />
          {name}
          <span className="tag">{t(`shelf.pattern.${kind}`)}</span>
        </label>
      ))}
    </fieldset>
  )
}
