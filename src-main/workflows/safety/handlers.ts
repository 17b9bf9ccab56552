import type { Services } from '../services'

export const safetyHandlers = (services: Services) => ({})
