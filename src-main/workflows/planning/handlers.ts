import type { HandlersOf } from '@shared/contract'
import { agentHandlers } from '../../agents/handlers'
import type { Services } from '../services'
import { shelfHandlers } from '../shelf/handlers'
import { suggestionHandlers } from '../suggestions/handlers'
import { awaiting } from './awaiting'
import { activityOf } from './consultation'
import { suggestCharacters, suggestWorld } from './generators'
import { suggestOutline } from './outliner'
import { suggestIntroduced, suggestPlans } from './planner'
import { skillHandlers } from './skills'

const generatorHandlers = (services: Services): HandlersOf<'generate'> => ({
  'generate.plans': (asked) => suggestPlans(services, asked),
  'generate.outline': (asked) => suggestOutline(services, asked),
  'generate.introduced': (asked) => suggestIntroduced(services, asked),
  'generate.world': (asked) => suggestWorld(services, asked),
  'generate.characters': (asked) => suggestCharacters(services, asked),
  'generate.stop': ({ workId, agent }) => services.activities.stop(activityOf(workId, agent)),
})

export const planningHandlers = (services: Services) => ({
  ...agentHandlers(services.store),
  ...suggestionHandlers(services.store),
  ...generatorHandlers(services),
  ...skillHandlers(services),
  ...shelfHandlers(services),
  'library.awaiting': () => awaiting(services.store),
})
