import { publishingHandlers } from '../../story/manuscript/publishing'
import type { Services } from '../services'

export const writingHandlers = ({ store }: Services) => ({
  ...publishingHandlers(store),
})
