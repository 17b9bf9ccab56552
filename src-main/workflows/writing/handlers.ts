import { deskHandlers } from '../../story/manuscript/desk'
import { publishingHandlers } from '../../story/manuscript/publishing'
import { searchHandlers } from '../../story/search/search'
import { historyHandlers } from '../history/handlers'
import type { Services } from '../services'
import { volumeHandlers } from '../structure/volumes'
import { attentionOf } from './attention'
import { editHandlers } from './edits'
import { originHandlers } from './origins'
import { renameHandlers } from './rename'
import { replaceHandlers } from './replace'

export const writingHandlers = (services: Services) => ({
  ...deskHandlers(services.store),
  ...historyHandlers(services.store),
  ...originHandlers(services.store),
  ...publishingHandlers(services.store),
  ...searchHandlers(services.store),
  ...editHandlers(services),
  ...replaceHandlers(services),
  ...renameHandlers(services),
  ...volumeHandlers(services.store),
  'serial.attention': ({ workId }: { workId: string }) => attentionOf(services.store, workId),
})
