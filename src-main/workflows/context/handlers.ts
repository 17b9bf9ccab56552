import type { HandlersOf } from '@shared/contract'
import { estimateTokens } from '@shared/prose/text'
import type { Store } from '../../store/store'
import { fitContext, knownExcess } from '../drafting/fitting'
import { writerQuestions } from '../drafting/writing'
import { choose } from './choices'
import { itemOf } from './piece'

export function contextHandlers(store: Store): HandlersOf<'context'> {
  return {
    'context.choose': (choice) => store.write(choice.workId, (tx) => choose(tx, choice)),

    async 'context.preview'(request) {
      const { context, questions, refitted } = await fitContext(
        store,
        request,
        (context) => writerQuestions(store, context),
        knownExcess(store),
      )
      const prompt = questions[0].turns.flatMap(({ parts }) => parts).join('\n\n')
      const { items, omitted } = context
      return { items: items.map(itemOf), omitted, prompt, tokens: estimateTokens(prompt), refitted }
    },
  }
}
