import type { Services } from '../services'

export const writingHandlers = (services: Services) => ({})
