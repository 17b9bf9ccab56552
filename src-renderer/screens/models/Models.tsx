import { Providers } from './Providers'
import { Tiers } from './Tiers'

export function Models() {
  return (
    <>
      <Providers />
      <Tiers />
    </>
  )
}
