import type { ReviewerName } from '@shared/reviewers'
import { continuity } from './continuity'
import { extractor } from './extractor'
import { pace } from './pace'
import type { Reviewer } from './reviewer'
import { style } from './style'
import { threads } from './threads'

/** Every reviewer. One that has wording in `shared/reviewers.ts` does not compile without its line here. */
export const reviewers: { [Name in ReviewerName]: Reviewer<Name> } = {
  continuity,
  threads,
  style,
  pace,
  extractor,
}

export const reviewerAgents = Object.values(reviewers).map(({ agent }) => agent)
