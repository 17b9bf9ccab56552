import '../../drafting/drafting.css'
import { X } from 'lucide-react'
import { toFailure } from '@shared/errors'
import { numberLabel } from '@shared/prose/headings'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { isComposing } from '../../../app/keys'
import { useRead } from '../../../app/queries'
import { describeFailure, useTranslation } from '../../../i18n'
import { Button, IconButton } from '../../../ui/Button'
import { SavedText } from '../../../ui/SavedText'
import { ChapterTitle } from '../../chapter/labels'
import { useChapter } from '../../chapter/open-chapter'
import { Brief } from '../../drafting/Brief'
import { Directions } from '../../drafting/Directions'
import { Series } from '../../drafting/Series'
import { WebChat } from '../../drafting/WebChat'

/** What stands above the text: the title, the beats and the brief. */
export function Heading() {
  const { t } = useTranslation()
  const { work, chapter, ref, manuscript, draft, hasModel } = useChapter()
  const { data: plan, error, refetch } = useRead('plans.get', ref)
  return (
    <header className="heading">
      <div className="chapter-title" lang={work.language}>
        {chapter.number !== null && <span>{numberLabel(work, chapter.number)}</span>}
        <ChapterTitle
          chapter={chapter}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || isComposing(event.nativeEvent)) return
            event.preventDefault()
            manuscript.editor.commands.focus()
          }}
        />
      </div>
      <div className="plan">
        <SavedText
          stored={plan?.beats ?? ''}
          field={{ ...ref, part: 'beats' }}
          aria-label={t('desk.beats')}
          placeholder={t('desk.beatsPlaceholder')}
          maxLength={20_000}
          disabled={!plan}
        />
        {error && (
          <div className="row" role="alert">
            <span className="alert">{describeFailure(toFailure(error))}</span>
            <Button onClick={() => act(refetch)}>{t('app.retry')}</Button>
          </div>
        )}
        {plan?.notes.map(({ id, text }) => (
          <div key={id} className="row">
            <span>{t('desk.note', { text })}</span>
            <IconButton
              icon={X}
              label={t('desk.removeNote')}
              onClick={() => act(() => call('plans.removeNote', { ...ref, noteId: id }))}
            />
          </div>
        ))}
        <Brief />
      </div>
      {plan?.beats === '' && chapter.status === 'planned' && !draft && hasModel && <Directions />}
      <Series />
      <WebChat />
    </header>
  )
}
