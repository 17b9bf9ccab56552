import { contextHandlers } from '../context/handlers'
import { sampleHandlers } from '../sample'
import type { Services } from '../services'
import { proposalHandlers } from './inbox'
import { structureHandlers } from './structure'
import { undoHandlers } from './undo'

export const memoryHandlers = (services: Services) => ({
  ...contextHandlers(services.store),
  ...proposalHandlers(services),
  ...undoHandlers(services.store),
  ...structureHandlers(services),
  ...sampleHandlers(services.store),
})
