import i18next from 'i18next'
import { formatTime } from './index'

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6]
  return (bytes / size).toLocaleString('en', { style: 'unit', unit, maximumFractionDigits: 1 })
}

/** A time that names its day, even if that is today. */
export function formatMoment(when: string): string {
  const time = formatTime(when)
  return new Date(when).toDateString() === new Date().toDateString() ? i18next.t('app.today', { time }) : time
}
