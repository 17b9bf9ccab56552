import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Candidate } from '@shared/contract/drafts'
import { countLength } from '@shared/prose/text'
import { act, useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { formatLength } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { toast } from '../../../ui/Toasts'
import { showPanel, useChapter } from '../desk-state'
import { CheckAndAccept, Verdict } from './CheckAndAccept'
import { DraftCost, useQuote } from './Costs'
import { useDraftText } from './streams'

/** Starts a new draft, and shows it as it comes. */
export function useWrite(): (note?: string) => void {
  const { ref, show } = useChapter()
  return (note) =>
    act(() => {
      show(null)
      return call('drafts.write', { ...ref, note })
    })
}

function NoteForm({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const write = useWrite()
  const [note, setNote] = useState('')
  const quote = useQuote()
  return (
    <form
      className="row note-form"
      onSubmit={(event) => {
        event.preventDefault()
        write(note)
        onClose()
      }}
    >
      <input
        className="input"
        autoFocus
        aria-label={t('draft.note')}
        placeholder={t('draft.notePlaceholder')}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      {quote && (
        <span className="muted small quoted" title={quote.detail}>
          {quote.price}
        </span>
      )}
      <Button onClick={onClose}>{t('app.cancel')}</Button>
      <Button type="submit" kind="primary">
        {t('draft.again')}
      </Button>
    </form>
  )
}

export function DraftActions({ draft }: { draft: Candidate }) {
  const { t } = useTranslation()
  const { work, chapter, ref, drafts, report, take } = useChapter()
  const text = useDraftText(draft)
  const write = useWrite()
  const [noting, setNoting] = useState(false)
  const [busy, run] = useAction()
  const target = { ...ref, candidateId: draft.id }
  if (noting) return <NoteForm onClose={() => setNoting(false)} />

  async function discard(): Promise<void> {
    await call('drafts.discard', target)
    if (text) toast(t('draft.discarded'), { action: { label: t('panel.history'), run: () => showPanel('history') } })
  }
  const button = (label: string, action: () => unknown, kind?: 'primary' | 'quiet') => (
    <Button kind={kind} disabled={busy} onClick={() => run(action)}>
      {label}
    </Button>
  )
  const overText = chapter.status !== 'planned'
  const takeButtons = (
    <>
      {!report?.outdated && button(t(overText ? 'draft.replace' : 'draft.take'), () => take('replace'))}
      {overText && button(t('draft.append'), () => take('append'))}
    </>
  )

  function actions() {
    if (draft.state === 'streaming')
      return <Button onClick={() => act(() => call('drafts.stop', ref))}>{t('draft.stop')}</Button>
    if (draft.state === 'checking') return <CheckAndAccept canAccept />
    const discardButton = button(t('draft.discard'), discard, 'quiet')
    if (draft.state === 'incomplete') {
      return (
        <>
          {discardButton}
          {button(t('draft.again'), () => write(), text ? undefined : 'primary')}
          {text && button(t('draft.keep'), () => call('drafts.keep', target))}
          {text && button(t('draft.continue'), () => call('drafts.continue', target), 'primary')}
        </>
      )
    }
    return (
      <>
        {discardButton}
        {button(t('draft.redraft'), () => setNoting(true))}
        {takeButtons}
        {!report?.outdated && <CheckAndAccept canAccept />}
      </>
    )
  }

  return (
    <>
      <div className="summary">
        <strong>{t('draft.name', { number: drafts.indexOf(draft) + 1 })}</strong>
        <span className="muted one-line" title={draft.model ?? ''}>
          {formatLength(countLength(text, work.language), work.language)}
          <DraftCost draft={draft} />
          {draft.state === 'incomplete' && ` · ${t('draft.state.incomplete')}`}
          {report?.outdated ? ` · ${t('draft.outdated')}` : <Verdict />}
        </span>
      </div>
      {actions()}
    </>
  )
}
