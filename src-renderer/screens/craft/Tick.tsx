interface Props {
  label: string
  checked: boolean
  disabled?: boolean
  onChange: (checked: boolean) => void
}

export function Tick({ label, onChange, ...state }: Props) {
  return (
    <label className="row">
      <input type="checkbox" {...state} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  )
}
