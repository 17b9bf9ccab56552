import type { Services } from '../services'

export const steeringHandlers = (services: Services) => ({})
