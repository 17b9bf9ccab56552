import type { Services } from '../services'

export const craftHandlers = (services: Services) => ({})
