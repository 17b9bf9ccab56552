import type { RunOffThread } from '../off-thread'
import type { Services } from '../services'
import { exportHandlers } from './export'
import { importHandlers } from './import'

export const exchangeHandlers = (services: Services, offThread: RunOffThread) => ({
  ...importHandlers(services, offThread),
  ...exportHandlers(services, offThread),
})
