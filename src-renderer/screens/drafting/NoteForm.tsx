import { useState, type SubmitEvent } from 'react'
import { mostTakes } from '@shared/contract/drafts'
import { useCommands } from '../../app/commands'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Select } from '../../ui/Field'
import { useDraftPrice } from './Costs'
import { useDrafting, useDraftingForms, type NoteTarget } from './drafting-state'

const close = () => useDraftingForms.setState({ noteTarget: null })

/** Takes a note on the draft, in the action bar, and has it written again. */
export function NoteForm({ noteTarget }: { noteTarget: NoteTarget }) {
  const { t } = useTranslation()
  const { write, writeBeat } = useDrafting()
  const [note, setNote] = useState('')
  const [takes, setTakes] = useState(1)
  const keep = noteTarget.for === 'redraft' ? noteTarget.keep : 0
  const quote = useDraftPrice(noteTarget.for !== 'beat' && keep === 0 && takes === 1)
  const goesOn = noteTarget.for === 'beat' && !noteTarget.again
  useCommands([{ label: t('app.cancel'), run: close, keys: 'Escape' }])

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (noteTarget.for === 'beat') writeBeat({ note, candidateId: noteTarget.draftId, again: noteTarget.again })
    else
      write({ note, takes, from: noteTarget.for === 'redraft' ? { candidateId: noteTarget.draftId, keep } : undefined })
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
      {noteTarget.for !== 'beat' && (
        <Select
          label={t('drafting.takeCount')}
          value={`${takes}`}
          options={Array.from({ length: mostTakes }, (_, at) => [`${at + 1}`, t('drafting.soMany', { count: at + 1 })])}
          onChange={(count) => setTakes(Number(count))}
        />
      )}
      <Button onClick={close}>{t('app.cancel')}</Button>
      <Button type="submit" kind="primary">
        {t(goesOn ? 'drafting.nextBeat' : noteTarget.for === 'chapter' ? 'draft.write' : 'draft.again')}
      </Button>
    </form>
  )
}
