import { rules } from './rules'

export const craft = { ...rules }
