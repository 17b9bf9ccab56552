import type { Args, Output } from '@shared/contract'
import { estimateTokens } from '@shared/prose/text'
import type { Store } from '../../store/store'
import { fitContext, knownExcess } from '../context/fitting'
import { itemOf } from '../context/piece'
import { writerQuestions } from './writing'

/** The prompt that the writer would be sent now, with what went into it and what did not fit. */
export async function previewPrompt(
  store: Store,
  request: Args<'context.preview'>,
): Promise<Output<'context.preview'>> {
  const { context, questions, refitted } = await fitContext(
    store,
    request,
    (context) => writerQuestions(store, context),
    knownExcess(store),
  )
  const prompt = questions[0].turns.flatMap(({ parts }) => parts).join('\n\n')
  const { items, omitted } = context
  return { items: items.map(itemOf), omitted, prompt, tokens: estimateTokens(prompt), refitted }
}
