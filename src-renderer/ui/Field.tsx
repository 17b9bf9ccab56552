import { useId, type ComponentProps, type ReactNode } from 'react'

interface Labelled {
  label: string
  hint?: string
}

function Field({ label, hint, control }: Labelled & { control: (id: string) => ReactNode }) {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control(id)}
      {hint && <small>{hint}</small>}
    </div>
  )
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<'input'>) {
  return (
    <Field
      label={label}
      hint={hint}
      control={(id) => <input id={id} className="input" autoComplete="off" {...rest} />}
    />
  )
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<'textarea'>) {
  return <Field label={label} hint={hint} control={(id) => <textarea id={id} className="input" rows={3} {...rest} />} />
}

type SelectProps = Labelled &
  ComponentProps<'select'> & { options: readonly (readonly [value: string, label: string])[] }

export function SelectField({ label, hint, options, ...rest }: SelectProps) {
  const control = (id: string) => (
    <select id={id} className="input" {...rest}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  )
  return <Field label={label} hint={hint} control={control} />
}
