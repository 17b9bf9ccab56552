import { X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { create } from 'zustand'
import { Button, IconButton } from './Button'
import type { Tone } from './Card'

interface Toast {
  text: string
  tone?: Tone
  action?: { label: string; run: () => void }
}

const useToasts = create<Toast[]>(() => [])

const dismiss = (gone: Toast) => useToasts.setState((toasts) => toasts.filter((each) => each !== gone), true)

/** A passing message, in place of any other that is no alert. An alert, or one with an action, stays longer. */
export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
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
  const { text, tone = 'plain', action } = message
  const [beingRead, setBeingRead] = useState(false)
  const lifetime = tone === 'alert' || action ? 12_000 : 4000
  useEffect(() => {
    if (beingRead) return
    const timer = setTimeout(() => dismiss(message), lifetime)
    return () => clearTimeout(timer)
  }, [message, lifetime, beingRead])
  function take(): void {
    dismiss(message)
    action?.run()
  }
  return (
    <div
      className={`toast tone-${tone}`}
      onPointerMove={() => setBeingRead(true)}
      onPointerLeave={() => setBeingRead(false)}
    >
      <p>{text}</p>
      {action && <Button onClick={take}>{action.label}</Button>}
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
