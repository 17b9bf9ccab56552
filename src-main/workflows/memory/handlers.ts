import { contextHandlers } from '../context/handlers'
import { sampleHandlers } from '../sample'
import type { Services } from '../services'
import { proposalHandlers } from './inbox'

export const memoryHandlers = ({ store }: Services) => ({
  ...contextHandlers(store),
  ...proposalHandlers(store),
  ...sampleHandlers(store),
})
