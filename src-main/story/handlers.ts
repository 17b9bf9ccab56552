import type { Store } from '../store/store'
import { checklistHandlers } from './bible/checklists'
import { chronicleHandlers } from './bible/chronicle'
import { digestHandlers } from './bible/digests'
import { entityHandlers } from './bible/entities'
import { factHandlers } from './bible/facts'
import { bibleHandlers } from './bible/handlers'
import { relationHandlers } from './bible/relations'
import { schemaHandlers } from './bible/schemas'
import { flagHandlers } from './flags'
import { deskHandlers } from './manuscript/desk'
import { chapterHandlers } from './manuscript/handlers'
import { publishingHandlers } from './manuscript/publishing'
import { planHandlers } from './outline/plans'
import { paceHandlers } from './pace/templates'
import { ruleHandlers } from './rules/handlers'
import { searchHandlers } from './search/search'
import { threadHandlers } from './threads/handlers'
import { workHandlers } from './work-handlers'

export const storyHandlers = (store: Store) => ({
  ...workHandlers(store),
  ...chapterHandlers(store),
  ...deskHandlers(store),
  ...publishingHandlers(store),
  ...searchHandlers(store),
  ...planHandlers(store),
  ...ruleHandlers(store),
  ...paceHandlers(store),
  ...schemaHandlers(store),
  ...bibleHandlers(store),
  ...entityHandlers(store),
  ...factHandlers(store),
  ...checklistHandlers(store),
  ...relationHandlers(store),
  ...chronicleHandlers(store),
  ...digestHandlers(store),
  ...threadHandlers(store),
  ...flagHandlers(store),
})
