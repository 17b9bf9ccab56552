import { useEffect, useRef, useState, type ComponentProps } from 'react'
import { Saver } from '../app/saving'

interface SavedTextProps extends ComponentProps<'textarea'> {
  stored: string
  save: (text: string) => Promise<unknown>
}

/** A text box that grows with its text and saves itself. While it is typed in, it is the one that knows best. */
export function SavedText({ stored, save, className = '', ...rest }: SavedTextProps) {
  const [typed, setTyped] = useState<string>()
  const box = useRef<HTMLTextAreaElement>(null)
  const [{ saver, type }] = useState(() => {
    let latest = ''
    const saver = new Saver(() => save(latest), { text: () => latest })
    function type(text: string): void {
      setTyped((latest = text))
      saver.touch()
    }
    return { saver, type }
  })
  useEffect(() => {
    if (saver.settled && document.activeElement !== box.current) setTyped(undefined)
  }, [stored, saver])
  const text = typed ?? stored
  return (
    <div className={`growing ${className}`} data-text={text || rest.placeholder}>
      <textarea ref={box} rows={1} value={text} onChange={({ target }) => type(target.value)} {...rest} />
    </div>
  )
}
