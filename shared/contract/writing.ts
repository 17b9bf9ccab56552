import { origins } from './origins'
import { publishing } from './publishing'
import { search } from './search'
import { serial } from './serial'

export const writing = { ...origins, ...publishing, ...search, ...serial }
