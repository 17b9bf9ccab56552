import type { z } from 'zod'
import { FubiError, type Failure } from '../errors'
import type { Topic } from './method'
import { bible } from './bible'
import { bibleFiles } from './bible-file'
import { chapters } from './chapters'
import { context } from './context'
import { drafts } from './drafts'
import { exchange } from './exchange'
import { library } from './library'
import { memory } from './memory'
import { plans } from './plans'
import { proposals } from './proposals'
import { providers } from './providers'
import { review } from './review'
import { structure } from './structure'
import { threads } from './threads'
import { world } from './world'
import { works } from './works'
import { jobs } from './jobs'
import { writing } from './writing'
import { steering } from './steering'
import { craft } from './craft'
import { planning } from './planning'
import { safety } from './safety'
import { parsing } from './parsing'
import { ledger } from './ledger'

export const contract = {
  ...library,
  ...works,
  ...chapters,
  ...plans,
  ...structure,
  ...bible,
  ...bibleFiles,
  ...world,
  ...memory,
  ...threads,
  ...context,
  ...drafts,
  ...review,
  ...proposals,
  ...providers,
  ...exchange,
  ...jobs,
  ...writing,
  ...steering,
  ...craft,
  ...planning,
  ...safety,
  ...parsing,
  ...ledger,
}

export type MethodName = keyof typeof contract
export type Input<Name extends MethodName> = z.input<(typeof contract)[Name]['input']>
/** The input as a handler gets it: checked, with its defaults filled in. */
export type Args<Name extends MethodName> = z.output<(typeof contract)[Name]['input']>
export type Output<Name extends MethodName> = z.output<(typeof contract)[Name]['output']>

export type Handlers = { [Name in MethodName]: (args: Args<Name>) => Promise<Output<Name>> }
/** The handlers of the methods whose names start with one of these words. */
export type HandlersOf<Prefix extends string> = Pick<Handlers, Extract<MethodName, `${Prefix}.${string}`>>

/** A change with no `workId` or `chapterId` concerns them all. */
export interface Change {
  topic: Topic
  workId?: string
  chapterId?: string
  /** The one row of memory that changed. Memory that holds from the start is too much to read again for each. */
  rowId?: string
}

export type AppEvent =
  | { type: 'changed'; changes: Change[] }
  /** A streaming draft's text from `offset` on. */
  | { type: 'streamed'; candidateId: string; offset: number; text: string }

export type Reply = { value: unknown } | { error: Failure }

/** How a host reaches the app, and a window its host. `call` reports an error as a value. */
export interface Bridge {
  call: (method: string, input: unknown) => Promise<Reply>
  /** Returns the function that unsubscribes. */
  subscribe: (listener: (event: AppEvent) => void) => () => void
}

export type Client = <Name extends MethodName>(method: Name, input: Input<Name>) => Promise<Output<Name>>

/** Typed calls over a bridge, which throw `FubiError`. */
export function clientOf(bridge: Pick<Bridge, 'call'>): Client {
  return async <Name extends MethodName>(method: Name, input: Input<Name>) => {
    const reply = await bridge.call(method, input)
    if ('error' in reply) throw FubiError.from(reply.error)
    return reply.value as Output<Name>
  }
}
