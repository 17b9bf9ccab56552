import type { ComponentProps, ReactNode } from 'react'

export type Tone = 'plain' | 'good' | 'note' | 'alert'

export function Dot({ tone = 'plain', look = '' }: { tone?: Tone; look?: '' | 'hollow' | 'working' }) {
  return <i className={`dot tone-${tone} ${look}`} />
}

interface CardProps extends Omit<ComponentProps<'article'>, 'title'> {
  title: string
  tone?: Tone
  working?: boolean
  /** A few words at the right of the title. */
  status?: ReactNode
}

export function Card({ title, tone, working, status, children, className = '', ...rest }: CardProps) {
  return (
    <article className={`card tone-${tone ?? 'plain'} ${className}`} aria-label={title} {...rest}>
      <header>
        {(tone ?? working) && <Dot tone={tone} look={working ? 'working' : ''} />}
        <h3>{title}</h3>
        <span className={tone === 'alert' ? 'alert' : 'muted'}>{status}</span>
      </header>
      {children}
    </article>
  )
}
