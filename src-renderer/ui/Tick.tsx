import type { ComponentProps, ReactNode } from 'react'

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: ReactNode
  hint?: string | false
  onChange?: (checked: boolean) => void
}

export function Tick({ label, hint, onChange, ...input }: Props) {
  const tick = (
    <label className="tick">
      <input type="checkbox" {...input} onChange={({ target }) => onChange?.(target.checked)} />
      {label}
    </label>
  )
  if (!hint) return tick
  return (
    <div className="field">
      {tick}
      <small>{hint}</small>
    </div>
  )
}
