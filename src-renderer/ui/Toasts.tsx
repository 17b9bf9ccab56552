import { X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { create } from 'zustand'
import { useTranslation } from '../i18n'
import { Button, IconButton } from './Button'
import type { Tone } from './Card'

interface Action {
  label: string
  run: () => void
}

export interface ToastOptions {
  tone?: Tone
  action?: Action
  undo?: Action
}

interface Toast extends ToastOptions {
  text: string
}

const useToasts = create<Toast[]>(() => [])

const dismiss = (gone: Toast) => useToasts.setState((toasts) => toasts.filter((each) => each !== gone), true)

/** A passing message, in place of any other that is no alert. An alert, or one with an action, stays longer. */
export function toast(text: string, options: ToastOptions = {}): void {
  useToasts.setState(
    (toasts) => [
      ...toasts.filter((each) => each.tone === 'alert' && each.text !== text).slice(-2),
      { text, ...options },
    ],
    true,
  )
}

function Shown({ message }: { message: Toast }) {
  const { t } = useTranslation()
  const { text, tone = 'plain', action, undo } = message
  const actions = [action, undo].filter((each) => each !== undefined)
  const [beingRead, setBeingRead] = useState(false)
  const lifetime = tone === 'alert' || actions.length > 0 ? 12_000 : 4000
  useEffect(() => {
    if (beingRead) return
    const timer = setTimeout(() => dismiss(message), lifetime)
    return () => clearTimeout(timer)
  }, [message, lifetime, beingRead])
  function take({ run }: Action): void {
    dismiss(message)
    run()
  }
  return (
    <div
      className={`toast tone-${tone}`}
      onPointerMove={() => setBeingRead(true)}
      onPointerLeave={() => setBeingRead(false)}
    >
      <p>{text}</p>
      {actions.length > 0 && (
        <div className="row">
          {actions.map((each) => (
            <Button key={each.label} onClick={() => take(each)}>
              {each.label}
            </Button>
          ))}
        </div>
      )}
      <IconButton icon={X} label={t('app.close')} onClick={() => dismiss(message)} />
    </div>
  )
}

export function Toasts() {
  return (
    <div className="toasts stack" role="status">
      {useToasts().map((message) => (
        <Shown key={message.text} message={message} />
      ))}
    </div>
  )
}
