import { Caps } from './Caps'
import { Prices } from './Prices'
import { Providers } from './Providers'
import { Tiers } from './Tiers'

export function Models() {
  return (
    <>
      <Providers />
      <Tiers />
      <Prices />
      <Caps />
    </>
  )
}
