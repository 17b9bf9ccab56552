import { lightFormat } from 'date-fns/lightFormat'

/** The author's own day, such as `2027-01-31`. */
export const dayOf = (date: Date): string => lightFormat(date, 'yyyy-MM-dd')
