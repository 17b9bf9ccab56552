import type { Services } from '../services'

export const ledgerHandlers = (services: Services) => ({})
