import type { HandlersOf } from '@shared/contract'
import { found } from '@shared/errors'
import type { Services } from '../services'
import { acceptor } from './accept'
import { attentionOf } from './attention'
import { check, type Selection } from './check'
import { takeFix } from './fixes'
import { bookHealth } from './health'
import { historyOf } from './history'
import { liveFindings } from './live'
import { quoter } from './quote'
import { reportOn } from './report'
import { rule } from './rulings'
import { scanHandlers } from './scan/scan'
import { styleHandlers } from './style/handlers'
import { undoHandlers } from './undo-accept'

/** The reviews whose verdict on the same text can change when memory does. */
const readsMemory = ['continuity', 'threads']

function checkHandlers(services: Services): HandlersOf<'review'> {
  const { store, activities } = services
  return {
    'review.get': (subject) => reportOn(store, subject),
    'review.live': (subject) => liveFindings(store, subject),
    'review.history': (ref) => historyOf(store, ref),
    'review.health': ({ workId }) => bookHealth(store, workId),

    async 'review.check'({ only, economy, ...subject }) {
      const wanted: Selection = (checker, earlier) =>
        only ? checker === only : !earlier?.coversText || (earlier.memoryChanged && readsMemory.includes(checker))
      await activities.run(subject.chapterId, (signal) => check(services, subject, { wanted, economy }, signal))
      return found(await reportOn(store, subject), 'review')
    },

    'review.rule': (ruling) => store.write(ruling.workId, (tx) => rule(tx, ruling)),
    'review.takeFix': (args) => store.write(args.workId, (tx) => takeFix(tx, args)),
    'review.accept': acceptor(services),
  }
}

export const reviewHandlers = (services: Services) => ({
  ...checkHandlers(services),
  ...undoHandlers(services.store),
  ...scanHandlers(services),
  ...styleHandlers(services),
  'serial.attention': ({ workId }: { workId: string }) => attentionOf(services.store, workId),
  'spending.quote': quoter(services.store),
})
