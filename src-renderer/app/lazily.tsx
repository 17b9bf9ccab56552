import { useEffect, useState, type ComponentType } from 'react'
import { showFailure } from './actions'

/** A module's component, loaded when it is first shown. `React.lazy` would hold its first paint back for 300 ms. */
export function lazily<Name extends string, Props extends object = object>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType<Props>>>,
  name: Name,
): ComponentType<Props> {
  const known: { View?: ComponentType<Props> } = {}
  const fetchView = async () => Object.assign(known, { View: (await load())[name] })
  return function Lazy(props: Props) {
    const [{ View }, setLoaded] = useState({ ...known })
    useEffect(() => {
      if (!View) fetchView().then(setLoaded, showFailure)
    }, [View])
    return View ? <View {...props} /> : null
  }
}
