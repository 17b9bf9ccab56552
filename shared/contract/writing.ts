import { publishing } from './publishing'

export const writing = { ...publishing }
