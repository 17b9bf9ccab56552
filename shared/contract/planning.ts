import { agents } from './agents'
import { generators } from './generators'
import { shelf } from './shelf'
import { skills } from './skills'
import { suggestions } from './suggestions'

export const planning = { ...agents, ...suggestions, ...generators, ...skills, ...shelf }
