import { X } from 'lucide-react'
import { useState, type ComponentProps } from 'react'
import { useTranslation } from 'react-i18next'
import { numberLabel } from '@shared/prose/headings'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useRead } from '../../../app/queries'
import { Saver } from '../../../app/saving'
import { IconButton } from '../../../ui/Button'
import { useChapter } from '../desk-state'

interface SavedTextProps extends ComponentProps<'textarea'> {
  stored: string
  save: (text: string) => Promise<unknown>
}

/** A text box that grows with its text and saves itself. Once typed in, it is the one that knows best. */
function SavedText({ stored, save, className = '', ...rest }: SavedTextProps) {
  const [typed, setTyped] = useState<string>()
  const [type] = useState(() => {
    let latest = ''
    const saver = new Saver(() => save(latest))
    return (text: string) => {
      setTyped((latest = text))
      saver.touch()
    }
  })
  const text = typed ?? stored
  return (
    <div className={`growing ${className}`} data-text={text || rest.placeholder}>
      <textarea rows={1} value={text} onChange={({ target }) => type(target.value)} {...rest} />
    </div>
  )
}

export function Heading() {
  const { t } = useTranslation()
  const { work, chapter, ref, manuscript } = useChapter()
  const { data: plan } = useRead('plans.get', ref)
  return (
    <header className="heading">
      <div className="chapter-title" lang={work.language}>
        {chapter.number !== null && <span>{numberLabel(work, chapter.number)}</span>}
        <SavedText
          stored={chapter.title}
          save={(title) => call('chapters.rename', { ...ref, title: title.replace(/\n/g, ' ') })}
          aria-label={t('desk.chapterTitle')}
          placeholder={t('desk.chapterTitle')}
          maxLength={200}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
            event.preventDefault()
            manuscript.editor.commands.focus()
          }}
        />
      </div>
      <div className="plan">
        <SavedText
          stored={plan?.beats ?? ''}
          save={(beats) => call('plans.setBeats', { ...ref, beats })}
          aria-label={t('desk.beats')}
          placeholder={t('desk.beatsPlaceholder')}
          maxLength={20_000}
          disabled={!plan}
        />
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
      </div>
    </header>
  )
}
