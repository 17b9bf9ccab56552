import type { MessagePort } from 'node:worker_threads'
import type { AppEvent, Args } from '@shared/contract'
import type { RelayedRequest } from './relayed-fetch'

/** What Electron's main thread sends to the app's thread. */
export type ToApp = { type: 'call'; id: number; method: string; input: unknown } | { type: 'close' }

/** What comes back. The app's own requests are answered on their `port`. */
export type FromApp =
  | { type: 'reply'; id: number; json: string }
  | { type: 'event'; event: AppEvent }
  | { type: 'closed' }
  | { type: 'fetch'; request: RelayedRequest; port: MessagePort }
  | { type: 'choose'; what: Args<'storage.choose'>['what']; port: MessagePort }
