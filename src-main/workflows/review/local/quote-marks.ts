import type { Place } from '@shared/contract/review'
import { quotationsIn } from '@shared/prose/speech'
import { firstFew } from '../findings/new-finding'
import { placeAt } from './spots'

export const findUnpairedQuotes = (text: string): Place[] =>
  firstFew(quotationsIn(text).unpaired).map((at) => placeAt(text, { from: at, to: at + 1 }))
