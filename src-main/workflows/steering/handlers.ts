import { seriesHandlers } from '../drafting/series'
import type { Services } from '../services'
import { briefHandlers } from './directions'
import { helpHandlers } from './help'
import { voiceHandlers } from './lessons'
import { talkHandlers } from './talk'

export const steeringHandlers = (services: Services) => ({
  ...helpHandlers(services),
  ...briefHandlers(services),
  ...talkHandlers(services),
  ...voiceHandlers(services),
  ...seriesHandlers(services),
})
