import { useState, type SubmitEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { mostTakes } from '@shared/contract/drafts'
import { useCommands } from '../../app/commands'
import { Button } from '../../ui/Button'
import { Select } from '../../ui/Field'
import { useQuote } from './Costs'
import { useDrafting, useSteering, type Noting } from './state'

const close = () => useSteering.setState({ noting: null })

/** Takes a note on the draft, in the action bar, and has it written again. */
export function NoteForm({ noting }: { noting: Noting }) {
  const { t } = useTranslation()
  const { write, writeBeat } = useDrafting()
  const [note, setNote] = useState('')
  const [takes, setTakes] = useState(1)
  const keep = noting.for === 'redraft' ? noting.keep : 0
  const quote = useQuote(noting.for !== 'beat' && keep === 0 && takes === 1)
  const goesOn = noting.for === 'beat' && !noting.again
  useCommands([{ label: t('app.cancel'), run: close, keys: 'Escape' }])

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (noting.for === 'beat') writeBeat({ note, candidateId: noting.draftId, again: noting.again })
    else write({ note, takes, from: noting.for === 'redraft' ? { candidateId: noting.draftId, keep } : undefined })
  }
  return (
    <form className="row wrap note-form" onSubmit={submit}>
      <input
        key={keep}
        className="input"
        autoFocus
        aria-label={t('draft.note')}
        placeholder={t(keep > 0 || goesOn ? 'drafting.restPlaceholder' : 'draft.notePlaceholder')}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <span className="muted small spacer" title={quote?.detail}>
        {keep > 0 ? t('drafting.keeping', { count: keep }) : quote?.price}
      </span>
      {noting.for !== 'beat' && (
        <Select
          label={t('drafting.takeCount')}
          value={`${takes}`}
          options={Array.from({ length: mostTakes }, (_, at) => [`${at + 1}`, t('drafting.soMany', { count: at + 1 })])}
          onChange={(count) => setTakes(Number(count))}
        />
      )}
      <Button onClick={close}>{t('app.cancel')}</Button>
      <Button type="submit" kind="primary">
        {t(goesOn ? 'drafting.nextBeat' : noting.for === 'chapter' ? 'draft.write' : 'draft.again')}
      </Button>
    </form>
  )
}
