import type { HandlersOf } from '@shared/contract'
import type { Store } from '../../store/store'
import { orderOf } from '../manuscript/order'
import { workOf } from '../manuscript/works'
import { cardsOf } from './facts'
import { importBible } from './file'
import { countMentions, mentionsOf } from './mentions'
import { isProtagonist, rosterAfter } from './roster'

export function bibleHandlers(store: Store): HandlersOf<'bible'> {
  return {
    async 'bible.cast'({ workId, chapterId }) {
      const known = await rosterAfter(store, workId, (await orderOf(store, workId)).positionOf(chapterId))
      const counts = countMentions((await mentionsOf(store, workId)).get(chapterId), known)
      const named = [...counts].sort(([, a], [, b]) => b - a).map(([entity]) => entity)
      return cardsOf(store, workId, known, [...new Set([...known.where(isProtagonist), ...named])])
    },

    'bible.import': ({ workId, file }) =>
      store.write(workId, async (tx) => {
        await importBible(tx, (await workOf(tx, workId)).id, file)
        return { entities: file.entities.length, threads: file.threads.length }
      }),
  }
}
