import type { Handlers } from '@shared/contract'
import type { Store } from '../../store/store'
import { choose } from './choices'

export const contextHandlers = (store: Store): Pick<Handlers, 'context.choose'> => ({
  'context.choose': (choice) => store.write(choice.workId, (tx) => choose(tx, choice)),
})
