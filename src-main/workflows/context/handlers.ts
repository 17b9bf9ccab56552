import type { HandlersOf } from '@shared/contract'
import { estimateTokens } from '@shared/prose/text'
import { writer } from '../../agents/built-in'
import { promptOf } from '../../agents/prompts'
import type { Store } from '../../store/store'
import { assemble } from './assemble'
import { assignmentOf } from './assignment'
import { choose } from './choices'
import { itemOf } from './piece'

export function contextHandlers(store: Store): HandlersOf<'context'> {
  return {
    'context.choose': (choice) => store.write(choice.workId, (tx) => choose(tx, choice)),

    async 'context.preview'(request) {
      const context = await assemble(store, request)
      const prompt = promptOf(writer, assignmentOf(context))
        .flatMap(({ parts }) => parts)
        .join('\n\n')
      return { items: context.items.map(itemOf), omitted: context.omitted, prompt, tokens: estimateTokens(prompt) }
    },
  }
}
