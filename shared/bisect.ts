/** The first index below `length` that passes a test which all later ones pass too; `length` if none does. */
export function firstPassing(length: number, test: (at: number) => boolean): number {
  let [low, high] = [0, length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (test(middle)) high = middle
    else low = middle + 1
  }
  return low
}
