import { useState, type ComponentProps } from 'react'
import { Saver } from '../../../app/saving'

interface SavedTextProps extends ComponentProps<'textarea'> {
  stored: string
  save: (text: string) => Promise<unknown>
}

/** A text box that grows with its text and saves itself. While it has the focus, what is typed in it knows best. */
export function SavedText({ stored, save, className = '', ...rest }: SavedTextProps) {
  const [typed, setTyped] = useState<{ text: string; over: string }>()
  const [focused, setFocused] = useState(false)
  const [type] = useState(() => {
    let latest = ''
    const saver = new Saver(() => save(latest))
    return (text: string) => {
      latest = text
      saver.touch()
    }
  })
  if (typed && !focused && typed.over !== stored) setTyped(undefined)
  const text = typed?.text ?? stored
  return (
    <div className={`growing ${className}`} data-text={text || rest.placeholder}>
      <textarea
        rows={1}
        value={text}
        onChange={({ target: { value } }) => {
          setTyped({ text: value, over: stored })
          type(value)
        }}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          setFocused(false)
          setTyped(typed && { ...typed, over: stored })
        }}
        {...rest}
      />
    </div>
  )
}
