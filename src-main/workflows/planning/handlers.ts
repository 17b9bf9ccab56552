import type { Services } from '../services'

export const planningHandlers = (services: Services) => ({})
