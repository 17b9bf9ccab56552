import type { Services } from '../services'
import { historyHandlers } from './history/handlers'
import { renameHandlers } from './replace/rename'
import { replaceHandlers } from './replace/replace'
import { structureHandlers } from './structure-handlers'
import { editHandlers } from './undo/edits'
import { volumeHandlers } from './volumes'

export const editingHandlers = (services: Services) => ({
  ...structureHandlers(services),
  ...volumeHandlers(services.store),
  ...replaceHandlers(services),
  ...renameHandlers(services),
  ...editHandlers(services),
  ...historyHandlers(services.store),
})
