import type { RunOffThread } from '../off-thread'
import type { Services } from '../services'
import { importHandlers } from './import'

export const exchangeHandlers = (services: Services, offThread: RunOffThread) => ({
  ...importHandlers(services, offThread),
})
