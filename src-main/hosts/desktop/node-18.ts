import { File } from 'node:buffer'
import { webcrypto } from 'node:crypto'

// What a thread lacks on Electron 25, the oldest on which the window is tested.

if (process.versions.node.startsWith('18.')) {
  function any(signals: AbortSignal[]): AbortSignal {
    const controller = new AbortController()
    for (const signal of signals) {
      if (signal.aborted) controller.abort(signal.reason)
      signal.addEventListener('abort', () => controller.abort(signal.reason), { once: true })
    }
    return controller.signal
  }
  Object.assign(AbortSignal, { any })
  Object.assign(globalThis, { crypto: webcrypto, File })
}
