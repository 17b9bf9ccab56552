import { agentHandlers } from '../../agents/handlers'
import type { Services } from '../services'
import { suggestionHandlers } from '../suggestions/handlers'

export const planningHandlers = (services: Services) => ({
  ...agentHandlers(services.store),
  ...suggestionHandlers(services.store),
})
