import type { HandlersOf } from '@shared/contract'
import type { Store } from '../../../store/store'
import { readField, saveField } from './fields'
import { compareOldVersions } from './old-versions'
import { listRemoved, putBack, searchHistory } from './removed'

export const historyHandlers = (store: Store): HandlersOf<'fields' | 'history'> => ({
  'fields.get': (field) => readField(store, field),
  'fields.save': (save) => store.write(save.workId, (tx) => saveField(tx, save)),

  async 'history.removed'(owner) {
    if (owner.chapterId) await compareOldVersions(store, owner.workId, owner.chapterId)
    return listRemoved(store, owner)
  },
  async 'history.search'(query) {
    await compareOldVersions(store, query.workId)
    return searchHistory(store, query)
  },
  'history.putBack': async (passage) => ({ movedTo: await store.write(passage.workId, (tx) => putBack(tx, passage)) }),
})
