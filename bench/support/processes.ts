import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

// These read /proc, and so work on Linux only.

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8')
  } catch {
    return ''
  }
}

/** The fields of `stat` that follow the program's name. */
const statOf = (pid: number): number[] => read(pid, 'stat').replace(/.*\) /s, '').split(' ').map(Number)

/** A process and all that descend from it. */
export function familyOf(root: number): number[] {
  const parents = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => [pid, statOf(pid)[1]] as const)
  const family = [root]
  for (const member of family) family.push(...parents.flatMap(([pid, parent]) => (parent === member ? pid : [])))
  return family
}

export const postgresOf = (library: string): number[] =>
  familyOf(Number.parseInt(readFileSync(join(library, 'postgres', 'postmaster.pid'), 'utf8')))

/** Proportional set size. */
export const megabytesOf = (pids: readonly number[]): number =>
  [...new Set(pids)].reduce(
    (sum, pid) => sum + Number(/^Pss: +(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024,
    0,
  )

/** The time that they have run, with their children that have ended, such as Postgres's passing workers. */
export const busyMsOf = (pids: readonly number[]): number =>
  [...new Set(pids)].flatMap((pid) => statOf(pid).slice(11, 15)).reduce((sum, ticks) => sum + ticks * 10, 0)
