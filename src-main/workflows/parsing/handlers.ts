import type { Services } from '../services'

export const parsingHandlers = (services: Services) => ({})
