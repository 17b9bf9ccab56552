import type { Services } from '../services'
import { exportHandlers } from './export'
import { importHandlers } from './import'

export const exchangeHandlers = (services: Services) => ({ ...importHandlers(services), ...exportHandlers(services) })
