import { useState, type ReactNode, type SubmitEvent } from 'react'
import { toFailure, type Failure } from '@shared/errors'
import { showFailure } from '../app/actions'
import { useTranslation } from '../i18n'
import { Button } from './Button'
import { FailureNote } from './FailureNote'

/** Reads a form's text fields by name. */
export type FormValues = (name: string) => string

/** Like `FormValues`, with undefined for a field that the author has not touched, so that it can be left as stored. */
export type FormEdits = (name: string) => string | undefined

export function valuesOf(form: HTMLFormElement | null): FormValues {
  const data = new FormData(form ?? undefined)
  return (name) => {
    const entry = data.get(name)
    return typeof entry === 'string' ? entry : ''
  }
}

interface DialogProps {
  title: string
  onClose: () => void
  /** The dialog closes when this succeeds, unless it gives 'stay', and shows why if it fails. Without it, there is only "Close". */
  submit?: { label: string; run: (value: FormValues, edit: FormEdits) => unknown; disabled?: boolean }
  closeLabel?: string
  wide?: boolean
  children: ReactNode
}

/** A ref callback that opens a `<dialog>` as a modal. */
export function openModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal()
}

/** A modal form. It is open for as long as it is rendered. */
export function Dialog({ title, onClose, submit, closeLabel, wide, children }: DialogProps) {
  const { t } = useTranslation()
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<Failure>()
  const [touched] = useState(() => new Set<string | null>())

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault()
    const form = event.currentTarget
    const value = valuesOf(form)
    setBusy(true)
    setFailure(undefined)
    new Promise((resolve) => resolve(submit?.run(value, (name) => (touched.has(name) ? value(name) : undefined))))
      .then((outcome) => outcome === 'stay' || onClose())
      .catch((error: unknown) => (form.isConnected ? setFailure(toFailure(error)) : showFailure(error)))
      .finally(() => setBusy(false))
  }

  return (
    <dialog ref={openModal} className={wide ? 'dialog wide' : 'dialog'} aria-label={title} onClose={onClose}>
      <form onSubmit={onSubmit} onChange={({ target }) => touched.add((target as Element).getAttribute('name'))}>
        {/* A title is often the label of the button that opened it. */}
        <h2>{title.replace(/…$/, '')}</h2>
        {children}
        <footer className="row wrap">
          <FailureNote role="alert" failure={failure} />
          <Button onClick={onClose}>{closeLabel ?? t(submit && !busy ? 'app.cancel' : 'app.close')}</Button>
          {submit && (
            <Button type="submit" kind="primary" busy={busy} disabled={submit.disabled}>
              {submit.label}
            </Button>
          )}
        </footer>
      </form>
    </dialog>
  )
}
