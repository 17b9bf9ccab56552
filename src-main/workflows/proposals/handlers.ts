import type { Services } from '../services'
import { inboxHandlers } from './inbox'
import { voiceHandlers } from './lessons'
import { suggestionHandlers } from './suggestions'

export const proposalHandlers = (services: Services) => ({
  ...inboxHandlers(services),
  ...suggestionHandlers(services.store),
  ...voiceHandlers(services),
})
