import { paceHandlers } from '../../story/pace/templates'
import { ruleHandlers } from '../../story/rules/handlers'
import type { Services } from '../services'
import { scanHandlers } from './scan'
import { styleHandlers } from './style-handlers'

export const craftHandlers = (services: Services) => ({
  ...ruleHandlers(services.store),
  ...paceHandlers(services.store),
  ...styleHandlers(services),
  ...scanHandlers(services),
})
