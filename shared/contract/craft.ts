import { pace } from './pace'
import { rules } from './rules'
import { scan } from './scan'
import { style } from './style'

export const craft = { ...rules, ...style, ...pace, ...scan }
