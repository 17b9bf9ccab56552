import type { ReactNode } from 'react'

interface Props {
  title: string
  hint?: string
  /** Controls at the right of the title. */
  tools?: ReactNode
  /** A screen reader lists it by its title. */
  landmark?: boolean
  children?: ReactNode
}

/** A titled part of a page. */
export function Section({ title, hint, tools, landmark, children }: Props) {
  return (
    <section className="section" aria-label={landmark ? title : undefined}>
      <header className="row">
        <h2 className="spacer">{title}</h2>
        {tools}
      </header>
      {hint && <p className="hint">{hint}</p>}
      {children}
    </section>
  )
}
