import { startOfTomorrow } from 'date-fns'
import { useEffect, useState } from 'react'
import type { OutputDay } from '@shared/contract/serial'
import { dayOf } from '@shared/days'
import { useRead } from '../../app/queries'

/** A day's output. One on which more was cut than written counts as 0. */
export const outputOf = (day?: OutputDay): number => Math.max(0, (day?.written ?? 0) + (day?.generated ?? 0))

/** Today's date, which updates at midnight. */
export function useToday(): string {
  const [today, setToday] = useState(() => dayOf(new Date()))
  useEffect(() => {
    let timer: number
    function turn(): void {
      setToday(dayOf(new Date()))
      clearTimeout(timer)
      timer = window.setTimeout(turn, startOfTomorrow().getTime() - Date.now())
    }
    turn()
    // A timer stands still while the computer sleeps.
    const listening = new AbortController()
    for (const type of ['focus', 'keydown', 'pointerdown'])
      window.addEventListener(type, turn, { passive: true, signal: listening.signal })
    return () => {
      clearTimeout(timer)
      listening.abort()
    }
  }, [])
  return today
}

export function useOutputToday(workId: string): number {
  const since = useToday()
  return outputOf(useRead('serial.output', { workId, since }).data?.find(({ day }) => day === since))
}
