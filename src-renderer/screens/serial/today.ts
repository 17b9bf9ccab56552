import { useEffect, useState } from 'react'
import type { OutputDay } from '@shared/contract/serial'
import { dayOf } from '@shared/days'
import { useRead } from '../../app/queries'

/** A day of cutting is a day of no output, and not a debt. */
export const outputOf = (day?: OutputDay): number => Math.max(0, (day?.written ?? 0) + (day?.generated ?? 0))

/** Turns at midnight, which many authors write through. */
export function useToday(): string {
  const [today, setToday] = useState(() => dayOf(new Date()))
  useEffect(() => {
    const timer = setInterval(() => setToday(dayOf(new Date())), 10_000)
    return () => clearInterval(timer)
  }, [])
  return today
}

export function useOutputToday(workId: string): number {
  const since = useToday()
  return outputOf(useRead('serial.output', { workId, since }).data?.find(({ day }) => day === since))
}
