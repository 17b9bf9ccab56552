import { agents } from './agents'
import { suggestions } from './suggestions'

export const planning = { ...agents, ...suggestions }
