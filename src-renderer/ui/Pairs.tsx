import { Fragment, type ReactNode } from 'react'

/** Labels beside their values. A pair with no value is left out. */
export function Pairs({ pairs }: { pairs: readonly (readonly [label: string, value: ReactNode])[] }) {
  const shown = pairs.filter(([, value]) => Boolean(value))
  return (
    shown.length > 0 && (
      <dl className="pairs">
        {shown.map(([label, value], at) => (
          <Fragment key={at}>
            <dt className="muted capital">{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    )
  )
}
