/** A request as its provider reads it, and the times at which it came, began to answer and ended. */
export interface Billed {
  text: string
  arrived: number
  begun: number
  ended: number
}

const shortestCached = 1024
const cachedShare = 0.1

function sharedLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** Input characters, where a prefix of 1,024 or more shared with a request that has begun to answer counts a tenth. */
export function billedCharacters(requests: readonly Billed[]): number {
  const bills = requests.map(({ text, arrived }) => {
    const answering = requests.filter(({ begun }) => begun < arrived)
    const shared = Math.max(0, ...answering.map((earlier) => sharedLength(text, earlier.text)))
    return text.length - (shared >= shortestCached ? shared * (1 - cachedShare) : 0)
  })
  return Math.round(bills.reduce((sum, bill) => sum + bill, 0))
}

/** The longest line of requests in which each came after the one before had ended. */
export function serialStages(requests: readonly Billed[]): number {
  const depthOf = ({ arrived }: Billed): number =>
    1 + Math.max(0, ...requests.filter(({ ended }) => ended < arrived).map(depthOf))
  return Math.max(...requests.map(depthOf))
}
