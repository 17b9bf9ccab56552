/** Chinese characters that never repeat themselves, as filler for a reply that must not read as a loop. */
export function novelText(length, seed = 1) {
  let state = seed
  const next = () => String.fromCharCode(0x4e00 + ((state = (state * 48_271) % 2_147_483_647) % 5000))
  return Array.from({ length }, next).join('')
}
