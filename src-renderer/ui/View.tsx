import type { ComponentProps, ReactNode } from 'react'
import { Segments } from './Segments'

interface Props<Part extends string> extends ComponentProps<typeof Segments<Part>> {
  /** What stands in the bar after the choice of part. */
  tools?: ReactNode
  children: ReactNode
}

/** A screen of a work: a bar that chooses among its parts, over the part that is chosen. */
export function View<Part extends string>({ tools, children, ...parts }: Props<Part>) {
  return (
    <main className="work-view">
      <div className="view-bar">
        <Segments {...parts} />
        {tools}
      </div>
      {children}
    </main>
  )
}
