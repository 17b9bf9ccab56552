import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'

export const Spinner = ({ size }: { size: number }) => <LoaderCircle className="spinner" size={size} />

interface Pressable extends ComponentProps<'button'> {
  /** Every click counts, as on "next". Without this, the second click of a double click is dropped. */
  repeats?: boolean
}

interface ButtonProps extends Pressable {
  kind?: 'plain' | 'primary' | 'quiet'
  icon?: LucideIcon
  /** Shows a spinner and disables the button. */
  busy?: boolean
}

export function Button({ kind = 'plain', icon: Icon, busy, disabled, repeats, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${kind}`}
      aria-busy={busy}
      disabled={busy || disabled}
      data-repeats={repeats}
      {...rest}
    >
      {busy ? <Spinner size={14} /> : Icon && <Icon size={14} />}
      {children}
    </button>
  )
}

export function IconButton({ icon: Icon, label, repeats, ...rest }: Pressable & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} data-repeats={repeats} {...rest}>
      <Icon size={16} />
    </button>
  )
}
