import type { Handlers } from '@shared/contract'
import type { Quote } from '@shared/contract/spending'
import { noCost, sumCosts } from '@shared/money'
import { reviewerNames } from '@shared/reviewers'
import { forecast } from '../../gateway/forecast'
import type { Store } from '../../store/store'
import { textOf } from '../../story/manuscript/texts'
import { workOf } from '../../story/manuscript/works'
import type { Context } from '../context/assemble'
import { fitContext, estimatedExcess } from '../context/fitting'
import { tokensFor, writerQuestions } from '../drafting/questions'
import { checkQuestions } from './check'

/** Prices drafts or checks from the prompts that they would send. Filler stands in for a draft that is not yet written. */
export function priceHandler(store: Store): Handlers['spending.quote'] {
  const excessOf = estimatedExcess(store)

  return async ({ workId, chapterIds, job, economy }) => {
    const work = await workOf(store, workId)
    const chosen = reviewerNames.filter((name) => !work.skippedReviews.some((skipped) => skipped === name))
    const total: Quote = { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, cost: noCost, refitted: false }

    for (const chapterId of chapterIds) {
      const ref = { workId, chapterId }
      const writing =
        job === 'draft'
          ? await fitContext(store, ref, (context) => writerQuestions(store, context), excessOf)
          : undefined
      const draft = writing
        ? '字'.repeat(tokensFor(writing.context.length, work.language))
        : (await textOf(store, ref)).plain
      if (!draft) continue
      const options = { economy, writtenBy: writing?.questions[0].chain[0] }
      const questionsOf = (context: Context) => checkQuestions(store, context, chosen, options)
      const checking = await fitContext(store, { ...ref, draft }, questionsOf, excessOf)
      const one = await forecast(store, [...(writing?.questions ?? []), ...checking.questions])
      for (const count of ['calls', 'inputTokens', 'cachedTokens', 'outputTokens'] as const) total[count] += one[count]
      total.cost = sumCosts([total.cost, one.cost])
      total.refitted ||= checking.refitted || Boolean(writing?.refitted)
    }
    return total
  }
}
