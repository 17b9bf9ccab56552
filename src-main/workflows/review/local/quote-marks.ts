import type { Place } from '@shared/contract/review'
import { quotationsIn } from '@shared/prose/speech'
import { placeAt } from './spots'

export const findUnpairedQuotes = (text: string): Place[] =>
  quotationsIn(text).unpaired.map((at) => placeAt(text, { from: at, to: at + 1 }))
