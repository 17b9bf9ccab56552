/** How long a result waits for the others. */
const patienceMs = 30

let underWay = 0
const waiting: (() => void)[] = []

/** Gives the results of reads that overlap in one go, so that a screen is drawn once and not for each of them. */
export async function together<Value>(read: () => Promise<Value>): Promise<Value> {
  const release = () => waiting.splice(0).forEach((resolve) => resolve())
  underWay++
  try {
    return await read()
  } finally {
    if (--underWay === 0) release()
    else await new Promise<void>((resolve) => waiting.push(resolve) === 1 && setTimeout(release, patienceMs))
  }
}
