import type { Finding } from './contract/review'

/** Scores of different versions cannot be compared. Any change to `healthOf` needs a new one. */
export const healthFormula = 1

/** A chapter's health, from 0 to 100, by its open findings and the style review's score if there is one. */
export function healthOf(
  findings: readonly Pick<Finding, 'blocking' | 'weight' | 'state'>[],
  styleScore = 100,
): number {
  const open = findings.filter(({ state }) => state === 'open')
  const blocking = open.filter((finding) => finding.blocking).length
  const doubts = open.filter((finding) => !finding.blocking && finding.weight === 'doubt').length
  const notes = open.length - blocking - doubts
  const voice = Math.min(10, Math.max(0, 90 - styleScore) / 4)
  return Math.max(0, Math.round(100 - 25 * blocking - 8 * doubts - Math.min(30, 3 * notes) - voice))
}

/** Whether a finding stands in the way of an accept. */
export const isBlocker = ({ blocking, state }: Pick<Finding, 'blocking' | 'state'>): boolean =>
  blocking && state === 'open'
