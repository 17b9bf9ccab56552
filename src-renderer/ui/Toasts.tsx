import { X } from 'lucide-react'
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
  const added = { text, ...options }
  useToasts.setState(
    (toasts) => [...toasts.filter((each) => each.tone === 'alert' && each.text !== text).slice(-2), added],
    true,
  )
  setTimeout(() => dismiss(added), options.tone === 'alert' || options.action ? 12_000 : 3000)
}

export function Toasts() {
  const { t } = useTranslation()
  return (
    <div className="toasts stack" role="status">
      {useToasts().map((each) => {
        const { text, tone = 'plain', action } = each
        const take = () => {
          dismiss(each)
          action?.run()
        }
        return (
          <div key={text} className={`toast row tone-${tone}`}>
            {text}
            {action && <Button onClick={take}>{action.label}</Button>}
            <IconButton icon={X} label={t('app.close')} onClick={() => dismiss(each)} />
          </div>
        )
      })}
    </div>
  )
}
