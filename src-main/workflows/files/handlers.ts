import type { Services } from '../services'
import { bibleFileHandlers } from './bible/handlers'
import { exportHandlers } from './export'
import { importHandlers } from './import'

export const fileHandlers = (services: Services) => ({
  ...importHandlers(services),
  ...exportHandlers(services),
  ...bibleFileHandlers(services.store),
})
