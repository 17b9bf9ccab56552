import { useEffect, useLayoutEffect, useRef, useState, type ComponentProps } from 'react'
import type { Field } from '@shared/contract/history'
import { sharedEnds } from '@shared/prose/removed'
import { TypedField } from './typed-field'

interface SavedTextProps extends ComponentProps<'textarea'> {
  field: Field
  stored: string
}

function Box({ field, stored, className = '', ...rest }: SavedTextProps) {
  const [typed, setTyped] = useState<string>()
  const text = typed ?? stored
  const typing = useRef<TypedField>(undefined)
  useEffect(() => typing.current?.receive(stored), [stored])

  // A text that comes from elsewhere would send the caret to its end.
  const box = useRef<HTMLTextAreaElement>(null)
  const left = useRef({ text, caret: 0 })
  function noteCaret({ value, selectionStart }: HTMLTextAreaElement): void {
    left.current = { text: value, caret: selectionStart }
  }
  useLayoutEffect(() => {
    const { text: old, caret } = left.current
    if (old === text || document.activeElement !== box.current) return
    const moved = caret <= sharedEnds(old, text)[0] ? caret : Math.max(0, caret + text.length - old.length)
    box.current?.setSelectionRange(moved, moved)
    left.current = { text, caret: moved }
  }, [text])

  function type(area: HTMLTextAreaElement, composing: boolean): void {
    noteCaret(area)
    typing.current ??= new TypedField(field, stored, setTyped)
    typing.current.type(area.value, composing)
  }
  return (
    <div className={`growing ${className}`} data-text={text || rest.placeholder}>
      <textarea
        ref={box}
        rows={1}
        value={text}
        onChange={({ target, nativeEvent }) => type(target, (nativeEvent as InputEvent).isComposing)}
        onCompositionEnd={({ currentTarget }) => type(currentTarget, false)}
        onSelect={({ currentTarget }) => noteCaret(currentTarget)}
        {...rest}
      />
    </div>
  )
}

/** A text box that grows with its text and saves itself. Lines that another window saves meanwhile are kept. */
export function SavedText(props: SavedTextProps) {
  const { workId, chapterId, volumeId, part } = props.field
  return <Box key={[workId, chapterId, volumeId, part].join()} {...props} />
}
