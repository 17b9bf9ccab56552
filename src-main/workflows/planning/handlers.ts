import { agentHandlers } from '../../agents/handlers'
import type { Services } from '../services'

export const planningHandlers = (services: Services) => ({ ...agentHandlers(services.store) })
