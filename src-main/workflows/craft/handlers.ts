import { ruleHandlers } from '../../story/rules/handlers'
import type { Services } from '../services'

export const craftHandlers = (services: Services) => ({ ...ruleHandlers(services.store) })
