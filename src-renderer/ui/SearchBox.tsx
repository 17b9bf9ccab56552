interface Props {
  label: string
  value: string
  onChange: (words: string) => void
}

export function SearchBox({ label, value, onChange }: Props) {
  return (
    <input
      className="input"
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}
