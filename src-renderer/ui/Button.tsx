import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'

export const Spinner = ({ size }: { size: number }) => <LoaderCircle className="spinner" size={size} />

interface ButtonProps extends ComponentProps<'button'> {
  kind?: 'plain' | 'primary' | 'quiet'
  icon?: LucideIcon
  /** What it started is under way: it shows so, and cannot be pressed. */
  busy?: boolean
}

export function Button({ kind = 'plain', icon: Icon, busy, disabled, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${kind}`} aria-busy={busy} disabled={busy || disabled} {...rest}>
      {busy ? <Spinner size={14} /> : Icon && <Icon size={14} />}
      {children}
    </button>
  )
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={16} />
    </button>
  )
}
