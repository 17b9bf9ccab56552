import { InvalidArgumentError } from 'commander'

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`It must be a whole number from ${least}${most < 1e6 ? ` to ${most}` : ''}.`)
  }
}

export const position = wholeNumber(1)
