import { agents } from './agents'

export const planning = { ...agents }
