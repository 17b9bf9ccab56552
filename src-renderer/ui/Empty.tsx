import type { ReactNode } from 'react'

/** The empty state of a screen or a list: says what would be here, and may offer a first step. */
export function Empty({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  )
}
