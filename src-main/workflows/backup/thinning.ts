import type { Backup } from '@shared/contract/backup'

const dayNumber = (date: Date) => Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / 86_400_000

/** For each kind of period: which one a date is in, and of how many the last daily backup is kept. */
const periods: [(date: Date) => number, number][] = [
  [dayNumber, 7],
  [(date) => Math.floor(dayNumber(date) / 7), 5],
  [(date) => date.getFullYear() * 12 + date.getMonth(), 12],
  [(date) => date.getFullYear(), Infinity],
]
const upgradesKept = 5

/**
 * The automatic backups that are no longer needed, of a list with the newest first. Only periods that have a backup are
 * counted, and today's date is not used, so neither a long absence nor a wrong clock empties the folder.
 */
export function backupsToDelete<Each extends Pick<Backup, 'createdAt' | 'reason'>>(lastFirst: readonly Each[]): Each[] {
  const daily = lastFirst.filter(({ reason }) => reason === 'daily')
  const kept = periods.flatMap(([periodOf, count]) => {
    const lastIn = new Map<number, Each>()
    for (const backup of daily) {
      const period = periodOf(new Date(backup.createdAt))
      if (!lastIn.has(period)) lastIn.set(period, backup)
    }
    return [...lastIn.values()].slice(0, count)
  })
  const upgrades = lastFirst.filter(({ reason }) => reason === 'upgrade')
  return [...daily.filter((backup) => !kept.includes(backup)), ...upgrades.slice(upgradesKept)]
}
