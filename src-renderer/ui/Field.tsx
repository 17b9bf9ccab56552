import { useId, type ComponentProps, type ReactNode } from 'react'

interface Labelled {
  label: string
  hint?: string
  /** A control at the right of the field's own. */
  beside?: ReactNode
}

function Field({ label, hint, beside, control }: Labelled & { control: (id: string) => ReactNode }) {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {beside === undefined ? (
        control(id)
      ) : (
        <div className="row">
          {control(id)}
          {beside}
        </div>
      )}
      {hint && <small>{hint}</small>}
    </div>
  )
}

type InputProps = ComponentProps<'input'> & { suggestions?: readonly string[] }

/** A one-line text box without a visible label. */
export function Input({ suggestions, ...rest }: InputProps) {
  const listId = useId()
  return (
    <>
      <input className="input" autoComplete="off" list={suggestions && listId} {...rest} />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
    </>
  )
}

export function TextField({ label, hint, beside, ...rest }: Labelled & InputProps) {
  return <Field {...{ label, hint, beside }} control={(id) => <Input id={id} {...rest} />} />
}

export function TextArea({ label, hint, beside, ...rest }: Labelled & ComponentProps<'textarea'>) {
  const control = (id: string) => <textarea id={id} className="input" rows={3} {...rest} />
  return <Field {...{ label, hint, beside, control }} />
}

type Options<Value = string> = readonly (readonly [value: Value, label: string])[]

const optionsOf = (options: Options) =>
  options.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ))

type SelectFieldProps = Labelled & ComponentProps<'select'> & { options: Options }

export function SelectField({ label, hint, beside, options, ...rest }: SelectFieldProps) {
  const control = (id: string) => (
    <select id={id} className="input" {...rest}>
      {optionsOf(options)}
    </select>
  )
  return <Field {...{ label, hint, beside, control }} />
}

interface SelectProps<Value extends string> {
  label: string
  value: Value
  options: Options<Value>
  onChange: (value: Value) => void
  /** Takes the full width of its parent instead of fitting its text. */
  fills?: boolean
}

/** A drop-down list whose `label` is for screen readers only. */
export function Select<Value extends string>({ label, value, options, onChange, fills }: SelectProps<Value>) {
  return (
    <select
      className={fills ? 'input' : 'input snug'}
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      {optionsOf(options)}
    </select>
  )
}
