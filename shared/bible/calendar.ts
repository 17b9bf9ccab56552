import type { Timeline } from '../contract/clock'
import type { Language } from '../prose/text'
import { sum } from '../sum'

export type Calendar = Timeline['calendar']

const usualMonth = 30
const usualYear = 365

/** A month as the author writes it: its name, and then its length in days unless that is 30. */
export function readMonth(words: string): Calendar['months'][number] {
  const [, name, days] = /^(.+?)[\s:：,，]+([1-9]\d{0,3})$/.exec(words.trim()) ?? []
  return name ? { name, days: Number(days) } : { name: words.trim(), days: usualMonth }
}

export const daysInYear = ({ months }: Calendar): number => sum(months.map(({ days }) => days)) || usualYear

/** A story day's month and day by the author's calendar. Empty without one. */
export function dateOf(calendar: Calendar, day: number, language: Language): string {
  const year = daysInYear(calendar)
  let left = (((Math.floor(day) + calendar.firstDay - 2) % year) + year) % year
  for (const { name, days } of calendar.months) {
    if (left < days) return language === 'zh' ? `${name}${left + 1}日` : `${left + 1} ${name}`
    left -= days
  }
  return ''
}
