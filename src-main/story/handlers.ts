import type { Store } from '../store/store'
import { bibleHandlers } from './bible/handlers'
import { chapterHandlers, workHandlers } from './manuscript/handlers'
import { planHandlers } from './outline/plans'
import { threadHandlers } from './threads/handlers'

export const storyHandlers = (store: Store) => ({
  ...workHandlers(store),
  ...chapterHandlers(store),
  ...planHandlers(store),
  ...bibleHandlers(store),
  ...threadHandlers(store),
})
